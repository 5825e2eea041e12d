import runpy

from running import ROOT


def test_page_of_config_keys_is_current():
    script = runpy.run_path(str(ROOT / "docs/write_config_page.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "Run docs/write_config_page.py"
