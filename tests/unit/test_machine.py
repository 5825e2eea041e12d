import pytest

from diffcoexpress.machine import memory_mb


@pytest.mark.parametrize(
    ("membership", "limits"),
    [
        ("0::/user/job\n", {"user/job/memory.max": "max\n", "user/memory.max": "300000000\n"}),
        ("0::/\n", {"memory.max": "300000000\n"}),
        ("3:cpu:/\n4:memory:/job\n", {"memory/job/memory.limit_in_bytes": "300000000\n"}),
    ],
)
def test_lowest_limit_of_the_control_groups_counts(tmp_path, membership, limits):
    files = {f"sys/fs/cgroup/{name}": text for name, text in limits.items()} | {
        "proc/self/cgroup": membership
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert memory_mb(tmp_path) == 300


def test_without_control_groups_the_whole_machine_counts(tmp_path):
    assert 300 < memory_mb() <= memory_mb(tmp_path)
