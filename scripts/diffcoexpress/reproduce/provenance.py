"""Tell the papers' real files from any other file under the same name."""

import gzip
import hashlib
from pathlib import Path

from diffcoexpress.download.record import read_record, stamp
from diffcoexpress.read.text import is_gzip

# The git blob id of each frozen copy's text. No config can add to these, and so vouch for a stand-in.
KNOWN = {
    "GDS2901.soft": "1d98370d5bcf5d41ca24172112eb68cb4e9a517a",
    "data_set_ALL_AML_train.txt": "04939a45a3e55d4c56b31aa8ae640f9b21837cca",
    "GPL341.annot": "814903febae7978ac1a8c2a130448ac3eaed45a4",
}
PUBLISHERS = (
    "https://ftp.ncbi.nlm.nih.gov/geo/datasets/GDS2nnn/GDS2901/",
    "https://ftp.ncbi.nlm.nih.gov/geo/platforms/",
    "https://ftp.ncbi.nlm.nih.gov/gene/",
    "https://pubs.broadinstitute.org/mpr/projects/Leukemia/",
    "https://raw.githubusercontent.com/fredhutchio/r_machine_learning/19ee49a86f5464cb2c66bd50466f6df84d21c107/",
    "https://purl.obolibrary.org/obo/go/",
    "https://current.geneontology.org/",
    "https://rest.kegg.jp/",
)


def is_verified(path: str | Path) -> bool:
    """Whether the file came straight from its publisher and is unchanged, or has a known checksum."""
    file = Path(path).resolve()
    record = read_record(file)
    is_direct = record.get("mirrored") is False and record["address"].startswith(PUBLISHERS)
    if is_direct and record["stamp"] == stamp(file):
        return True
    known = KNOWN.get(Path(path).name.removesuffix(".gz"))
    if not known:
        return False
    text = gzip.decompress(file.read_bytes()) if is_gzip(file) else file.read_bytes()
    return hashlib.sha1(b"blob %d\0" % len(text) + text).hexdigest() == known
