import gzip
import hashlib
import io
import random
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from diffcoexpress.download import geo
from diffcoexpress.download.fetch import DownloadError, fetch
from diffcoexpress.download.record import read_record, record_path
from diffcoexpress.download.source import mirrored, source_of
from diffcoexpress.errors import InputError
from loopback import Mirror, Reply

URL = "https://example.org/data/table.tsv"
DATA = random.Random(1).randbytes(150_000).hex().encode()
SHA256 = hashlib.sha256(DATA).hexdigest()
PACKED = gzip.compress(DATA, 1)
PAGE = b"\n<!DOCTYPE html>\n<html><body>Service unavailable</body></html>"


@pytest.fixture
def mirror():
    with Mirror() as server:
        yield server


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("time.sleep", lambda seconds: seconds and taken.append(seconds))
    return taken


@pytest.fixture
def get(mirror, tmp_path):
    def get(url=URL, settings=(), **described):
        source = source_of(url, **{"name": url.rpartition("/")[2]} | described)
        return fetch(source, mirror.settings | dict(settings), tmp_path, get.terminal)

    get.terminal = io.StringIO()
    return get


def test_a_download_shows_progress_is_recorded_and_is_not_repeated(mirror, get):
    mirror.files[URL] = DATA
    assert get().read_bytes() == DATA
    assert read_record(get()).items() >= {"sha256": SHA256, "address": URL}.items()
    assert mirror.requests == ["example.org/data/table.tsv"]
    assert "table.tsv: 100%" in get.terminal.getvalue()


@pytest.mark.parametrize("hang", [False, True])
def test_a_dropped_or_silent_connection_resumes(mirror, get, hang):
    mirror.files[URL] = [Reply(DATA, cut_at=200_000, hang=hang), DATA]
    assert get(settings={"timeout": 1}).read_bytes() == DATA
    assert 0 < mirror.ranges[0] <= 200_000


def test_tries_that_make_headway_are_not_counted(mirror, get, monkeypatch):
    monkeypatch.setattr("diffcoexpress.download.transfer.HEADWAY", 60_000)
    mirror.files[URL] = Reply(DATA, cut_at=70_000)
    assert get(settings={"retries": 1}).read_bytes() == DATA
    assert len(mirror.requests) == 5


def test_a_file_that_changed_between_tries_is_not_spliced(mirror, get):
    mirror.files[URL] = [Reply(DATA[::-1], cut_at=200_000), DATA]
    assert get().read_bytes() == DATA


def test_a_busy_server_is_given_the_pause_it_asks_for_or_a_growing_one(mirror, get, pauses):
    busy = Reply(status=503, headers={"Retry-After": "soon"})
    mirror.files[URL] = [Reply(status=429, headers={"Retry-After": 7}), busy, busy, DATA]
    assert get(settings={"retries": 3, "pause": 1}).read_bytes() == DATA
    assert pauses == [7, 2, 4]


@pytest.mark.parametrize(
    ("name", "reply", "fault", "tries"),
    [
        ("a.tsv", Reply(status=404), "answered 404", 1),
        ("a.tsv", Reply(status=503), "answered 503", 3),
        ("a.tsv", Reply(status=429, headers={"Retry-After": 3600}), "pause of 3600 s", 1),
        ("a.tsv", Reply(DATA, cut_at=10), "broke off", 3),
        ("a.tsv", Reply(PAGE), "is a web page", 1),
        ("a.tsv", Reply(b"\n"), "is empty", 1),
        ("a.tsv", Reply(status=302, headers={"Location": "http://localhost:1/a"}), "away from the mirror", 1),
        ("a.gz", Reply(PACKED[:-100]), "is cut short", 1),
        ("a.gz", Reply(PACKED, cut_at=5000, headers={"Content-Length": None}), "is cut short", 1),
        ("a.xlsx", Reply(b"PK\x03\x04 and no more"), "is cut short", 1),
    ],
)
def test_a_failure_names_its_cause_and_where_to_put_the_file(
    mirror, get, tmp_path, name, reply, fault, tries
):
    mirror.files[name] = reply
    with pytest.raises(DownloadError, match=fault) as error:
        get(f"https://example.org/{name}")
    assert f"Fetch https://example.org/{name} by other means, save it as {tmp_path / name}" in str(
        error.value
    )
    assert len(mirror.requests) == tries
    assert not list(tmp_path.rglob(name))


def test_with_no_network_a_file_put_in_place_afterwards_is_used(tmp_path):
    with Mirror() as gone:
        source = source_of(URL)
    with pytest.raises(DownloadError, match="could not be reached"):
        fetch(source, gone.settings, tmp_path, io.StringIO())
    (tmp_path / source.name).write_bytes(DATA)
    assert fetch(source, gone.settings, tmp_path).read_bytes() == DATA


def test_an_offline_machine_does_not_wait(get, pauses, monkeypatch):
    monkeypatch.setattr("socket.getaddrinfo", Mock(side_effect=socket.gaierror))
    with pytest.raises(DownloadError, match="no network"):
        get(settings={"pause": 1})
    assert not pauses


def test_a_wrong_checksum_leads_to_the_second_address(mirror, get):
    mirror.files = {URL: DATA + b"!", "copy.tsv": DATA}
    with pytest.raises(DownloadError, match=f"has the checksum sha256:.*, not sha256:{SHA256}"):
        get(checksum=f"sha256:{SHA256}")
    assert get(checksum=f"sha256:{SHA256}", fallbacks=["https://example.com/copy.tsv"]).read_bytes() == DATA


def test_a_checksum_after_an_address_holds_for_that_copy_alone(mirror, get):
    copy = {"fallbacks": [f"https://example.com/copy.tsv#sha256:{SHA256}"]}
    mirror.files = {"a.gz": PACKED, "copy.tsv": [DATA[:-1], DATA]}
    assert get("https://example.org/a.gz", **copy).read_bytes() == PACKED
    with pytest.raises(DownloadError, match=r"(?s)answered 404.*has the checksum"):
        get("https://example.org/b.gz", **copy)
    assert [get("https://example.org/b.gz", **copy).read_bytes() for _ in range(2)] == [DATA, DATA]


def test_a_checksum_may_be_the_id_that_git_gives(mirror, get):
    mirror.files[URL] = DATA
    blob = subprocess.run(["git", "hash-object", "--stdin"], input=DATA, capture_output=True, check=True)
    assert get(checksum=f"git:{blob.stdout.decode().strip()}").read_bytes() == DATA
    with pytest.raises(InputError, match="has the checksum git:"):
        get(checksum="git:" + "0" * 40)


@pytest.mark.parametrize(("name", "saved"), [("a.tsv", DATA), ("a.gz", PACKED)], ids=["text", "gzip"])
def test_compression_in_transit_is_undone_except_for_a_gzip_file(mirror, get, name, saved):
    mirror.files[name] = Reply(PACKED, headers={"Content-Encoding": "gzip"})
    assert get(f"https://example.org/{name}").read_bytes() == saved


@pytest.mark.parametrize("content", [PACKED[:-100], PAGE], ids=["cut", "page"])
def test_a_users_bad_file_is_refused_and_left_alone(mirror, get, tmp_path, content):
    mirror.files["a.gz"] = PACKED
    (tmp_path / "a.gz").write_bytes(content)
    with pytest.raises(InputError, match="Put the right file there"):
        get("https://example.org/a.gz")
    assert (tmp_path / "a.gz").read_bytes() == content
    assert not mirror.requests


def test_a_download_that_was_altered_is_caught_by_its_recorded_checksum(mirror, get):
    mirror.files[URL] = DATA
    file = get()
    file.write_bytes(DATA[:100])
    with pytest.raises(InputError, match="no longer has the checksum"):
        get()
    record_path(file).unlink()
    assert get().read_bytes() == DATA[:100]


def test_an_edited_address_replaces_our_download_but_never_a_users_file(mirror, get, tmp_path):
    mirror.files = {"one": b"1", "two": b"2"}
    (tmp_path / "theirs").write_bytes(b"0")
    found = [
        get(f"https://example.org/{at}", name=name).read_bytes()
        for name in ("ours", "theirs")
        for at in mirror.files
    ]
    assert found == [b"1", b"2", b"0", b"0"]


def test_jobs_that_want_one_file_fetch_it_once(mirror, get):
    mirror.files[URL] = DATA
    with ThreadPoolExecutor(4) as pool:
        assert {file.read_bytes() for file in pool.map(get, [URL] * 4)} == {DATA}
    assert len(mirror.requests) == 1


def test_kegg_is_asked_fewer_than_three_times_a_second(mirror, get, pauses):
    mirror.files["hsa"] = DATA
    get("https://rest.kegg.jp/list/pathway/hsa")
    assert pauses[0] > 1 / 3


def test_addresses_never_share_a_name_or_leave_the_folder():
    urls = [
        URL,
        URL + "?v=2",
        URL.replace("data", "other"),
        "https://example.org/..%2F..%2Fa b;$x",
        "https://example.org",
    ]
    names = {source_of(url).name for url in urls}
    assert len(names) == len(urls)
    assert all(name[0].isalnum() and not set(name) & set("/ ;$") for name in names)
    assert source_of(URL).name.endswith("-table.tsv")
    assert mirrored(URL + "?v=2", "http://m/x/") == "http://m/x/example.org/data/table.tsv?v=2"


@pytest.mark.parametrize(
    "described",
    [{"url": "ftp://example.org/a"}, {"url": URL, "checksum": "abc"}, {"url": URL, "name": "../a"}],
)
def test_a_bad_description_is_refused(described):
    with pytest.raises(InputError):
        source_of(**described)


@pytest.mark.parametrize(
    ("source", "path"),
    [
        (geo.soft("GDS2901"), "datasets/GDS2nnn/GDS2901/soft/GDS2901.soft.gz"),
        (geo.soft("GSE88"), "series/GSEnnn/GSE88/soft/GSE88_family.soft.gz"),
        (geo.series_matrix("GSE55235"), "series/GSE55nnn/GSE55235/matrix/GSE55235_series_matrix.txt.gz"),
        (geo.platform_annotation("GPL341"), "platforms/GPLnnn/GPL341/annot/GPL341.annot.gz"),
    ],
)
def test_geo_files_keep_their_names(source, path):
    assert source.addresses == (f"https://ftp.ncbi.nlm.nih.gov/geo/{path}",)
    assert source.name == path.rpartition("/")[2]
    assert source_of(f"ftp://ftp.ncbi.nlm.nih.gov/geo/{path}") == source
