"""coXpress: cluster in each condition, and test the groups in the others."""

from diffcoexpress.costs import coxpress_search, coxpress_test, ranked_pairs
from diffcoexpress.coxpress.settings import COXPRESS_DATA_KEYS, COXPRESS_SEARCH_KEYS, COXPRESS_TEST_KEYS

COMPARISON_TARGETS.append(
    lambda name: expand(
        f"{COMPARISON}/coxpress/{{table}}.tsv",
        comparison=name,
        table=["groups", "group_pairs"] if "coxpress" in methods_of(name) else [],
    )
)


rule coxpress_find_groups:
    input:
        study=STUDY,
        genes=GENES,
        record=RECORD,
    output:
        members=f"{COMPARISON}/coxpress/members.tsv",
    log:
        "logs/comparisons/{comparison}/coxpress_find_groups.log",
    conda:
        ENV
    threads: 2
    resources:
        **by_shape(lambda shape, settings: coxpress_search(shape, settings["coxpress"])),
    params:
        settings=method_settings("coxpress", COXPRESS_SEARCH_KEYS),
        code=code_of("coxpress_find_groups.py"),
    script:
        "../scripts/coxpress_find_groups.py"


rule coxpress_rediscover:
    input:
        study=STUDY,
        record=RECORD,
    output:
        f"{COMPARISON}/work/coxpress_rediscoveries/{{scatteritem}}.npy",
    log:
        "logs/comparisons/{comparison}/coxpress_rediscover/{scatteritem}.log",
    conda:
        ENV
    threads: min(2, REDISCOVERY_THREADS)
    resources:
        **by_shape(
            lambda shape, settings: coxpress_search(shape, settings["coxpress"]).times(
                settings["coxpress"]["rediscoveries"] / REDISCOVERY_JOBS
            )
        ),
    params:
        settings=method_settings("coxpress", [*COXPRESS_SEARCH_KEYS, "rediscoveries"]),
        seed=SETTINGS["seed"],
        code=code_of("coxpress_rediscover.py"),
    script:
        "../scripts/coxpress_rediscover.py"


rule coxpress_test_groups:
    input:
        study=STUDY,
        members=f"{COMPARISON}/coxpress/members.tsv",
        null=rediscoveries_of("coxpress"),
        record=RECORD,
    output:
        groups=f"{COMPARISON}/coxpress/groups.tsv",
        pairs=f"{COMPARISON}/coxpress/pairs.tsv",
        null=f"{COMPARISON}/coxpress/null.tsv",
        random_t=f"{COMPARISON}/coxpress/random_t.tsv",
    log:
        "logs/comparisons/{comparison}/coxpress_test_groups.log",
    conda:
        ENV
    threads: MOST_THREADS
    resources:
        **by_shape(lambda shape, settings: coxpress_test(shape, settings["coxpress"])),
    params:
        settings=method_settings("coxpress", COXPRESS_TEST_KEYS),
        seed=SETTINGS["seed"],
        code=code_of("coxpress_test_groups.py"),
    script:
        "../scripts/coxpress_test_groups.py"


rule coxpress_rank_pairs:
    input:
        study=STUDY,
        members=f"{COMPARISON}/coxpress/members.tsv",
        record=RECORD,
    output:
        group_pairs=f"{COMPARISON}/coxpress/group_pairs.tsv",
    log:
        "logs/comparisons/{comparison}/coxpress_rank_pairs.log",
    conda:
        ENV
    threads: 1
    resources:
        **by_shape(lambda shape, settings: ranked_pairs(shape)),
    params:
        settings=method_settings("coxpress", COXPRESS_DATA_KEYS),
        code=code_of("coxpress_rank_pairs.py"),
    script:
        "../scripts/coxpress_rank_pairs.py"
