def test_x(tmp_path):
    import time

    from command import call, write_config, write_study
    from running import ROOT

    write_config(tmp_path, write_study(tmp_path) | {"comparisons": {}})
    t = time.time()
    print(
        call(
            tmp_path,
            ROOT / "run",
            "--profile",
            "slurm",
            "--cores=2",
            "--slurm-status-command=squeue",
            "--slurm-init-seconds-before-status-checks=1",
            "--seconds-between-status-checks=1",
        ),
        time.time() - t,
    )
    print(call(tmp_path, "bash", "-c", "ss -ltnp | grep slurm; true"))
