"""DiffCoEx: find modules, test them, and describe them."""

from diffcoexpress.costs import all_pairs, diffcoex_search, diffcoex_test
from diffcoexpress.diffcoex.settings import DIFFCOEX_DATA_KEYS, DIFFCOEX_SEARCH_KEYS

DIFFCOEX_SEARCH = f"{COMPARISON}/work/diffcoex_search.npz"

COMPARISON_TARGETS.append(
    lambda name: expand(
        f"{COMPARISON}/diffcoex/{{table}}.tsv",
        comparison=name,
        table=["tests", "summary", "scale_free"] if "diffcoex" in methods_of(name) else [],
    )
)


def diffcoex_searches(count_of):
    return lambda shape, settings: diffcoex_search(shape, settings["diffcoex"]).times(
        count_of(settings["diffcoex"])
    )


rule diffcoex_find_modules:
    input:
        study=STUDY,
        genes=GENES,
        record=RECORD,
    output:
        search=DIFFCOEX_SEARCH,
        modules=f"{COMPARISON}/diffcoex/modules.tsv",
        tree=f"{COMPARISON}/diffcoex/tree.tsv",
        choices=f"{COMPARISON}/diffcoex/choices.tsv",
    log:
        "logs/comparisons/{comparison}/diffcoex_find_modules.log",
    conda:
        ENV
    threads: MOST_THREADS
    resources:
        **by_shape(diffcoex_searches(lambda settings: 1)),
    params:
        settings=method_settings("diffcoex", DIFFCOEX_SEARCH_KEYS),
        code=code_of("diffcoex_find_modules.py"),
    script:
        "../scripts/diffcoex_find_modules.py"


rule diffcoex_rediscover:
    input:
        study=STUDY,
        record=RECORD,
    output:
        f"{COMPARISON}/work/diffcoex_rediscoveries/{{scatteritem}}.npy",
    log:
        "logs/comparisons/{comparison}/diffcoex_rediscover/{scatteritem}.log",
    conda:
        ENV
    threads: REDISCOVERY_THREADS
    resources:
        **by_shape(diffcoex_searches(lambda settings: settings["rediscoveries"] / REDISCOVERY_JOBS)),
    params:
        settings=method_settings("diffcoex", [*DIFFCOEX_SEARCH_KEYS, "rediscoveries"]),
        seed=SETTINGS["seed"],
        code=code_of("diffcoex_rediscover.py"),
    script:
        "../scripts/diffcoex_rediscover.py"


rule diffcoex_test_modules:
    input:
        study=STUDY,
        search=DIFFCOEX_SEARCH,
        null=rediscoveries_of("diffcoex"),
        record=RECORD,
    output:
        tests=f"{COMPARISON}/diffcoex/tests.tsv",
        contrasts=f"{COMPARISON}/diffcoex/contrasts.tsv",
        null=f"{COMPARISON}/diffcoex/null.tsv",
    log:
        "logs/comparisons/{comparison}/diffcoex_test_modules.log",
    conda:
        ENV
    threads: MOST_THREADS
    resources:
        **by_shape(lambda shape, settings: diffcoex_test(shape, settings["diffcoex"])),
    params:
        settings=method_settings("diffcoex", [*DIFFCOEX_DATA_KEYS, "permutations"]),
        seed=SETTINGS["seed"],
        code=code_of("diffcoex_test_modules.py"),
    script:
        "../scripts/diffcoex_test_modules.py"


rule diffcoex_describe_modules:
    input:
        study=STUDY,
        genes=GENES,
        search=DIFFCOEX_SEARCH,
        null=rediscoveries_of("diffcoex"),
        record=RECORD,
    output:
        summary=f"{COMPARISON}/diffcoex/summary.tsv",
        drivers=f"{COMPARISON}/diffcoex/drivers.tsv",
        pairs=f"{COMPARISON}/diffcoex/pairs.tsv",
        sensitivity=f"{COMPARISON}/diffcoex/sensitivity.tsv",
    log:
        "logs/comparisons/{comparison}/diffcoex_describe_modules.log",
    conda:
        ENV
    threads: REDISCOVERY_THREADS
    resources:
        **by_shape(diffcoex_searches(lambda settings: 1 + settings["resamples"])),
    params:
        settings=method_settings("diffcoex", [*DIFFCOEX_SEARCH_KEYS, "resamples"]),
        seed=SETTINGS["seed"],
        code=code_of("diffcoex_describe_modules.py"),
    script:
        "../scripts/diffcoex_describe_modules.py"


rule diffcoex_describe_network:
    input:
        study=STUDY,
        genes=GENES,
        record=RECORD,
    output:
        scale_free=f"{COMPARISON}/diffcoex/scale_free.tsv",
        connectivity=f"{COMPARISON}/diffcoex/connectivity.tsv",
    log:
        "logs/comparisons/{comparison}/diffcoex_describe_network.log",
    conda:
        ENV
    threads: REDISCOVERY_THREADS
    resources:
        **by_shape(lambda shape, settings: all_pairs(shape).times(5)),
    params:
        settings=method_settings("diffcoex", [*DIFFCOEX_DATA_KEYS, "variant"]),
        code=code_of("diffcoex_describe_network.py"),
    script:
        "../scripts/diffcoex_describe_network.py"
