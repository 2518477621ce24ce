"""Opens the language models that a user names, and checks that they suit the alphabet."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.files import first_bytes
from htr.decode.lm import compiled, library
from htr.decode.lm.model import LanguageModel

_KENLM_MAGIC = b"mmap lm http://kheafield.com/code"
_IRSTLM = "in IRSTLM's binary format. Convert it: compile-lm FILE --text=yes OUT.arpa"
_OTHER_FORMATS = {
    b"BZh": "compressed with bzip2. Unpack it, or compress it with gzip",
    b"\xfd7zXZ": "compressed with xz. Unpack it, or compress it with gzip",
    b"(\xb5/\xfd": "compressed with zstd. Unpack it, or compress it with gzip",
    b"PK\3\4": "a zip file or a checkpoint. Give an ARPA file",
    b"\xd6\xfd\xb2~": "an OpenFst graph. Give the ARPA file that it was made from",
    b"SRILM_BINARY": "in SRILM's binary format. Convert it: ngram -lm FILE -write-lm FILE.arpa",
    b"blmt": _IRSTLM,
    b"Qblmt": _IRSTLM,
}
_MIN_SHARED = 0.1


def load_model(path: Path, labels: Sequence[str] = (), lexicon_words: Sequence[str] = ()) -> LanguageModel:
    """Load an ARPA file, gzipped or not, a `.htrlm` file or a kenlm binary."""
    library.load()
    start = first_bytes(path)
    if start.startswith(compiled.MAGIC):
        return compiled.read_model(path, str(path))
    if start.startswith(_KENLM_MAGIC):
        from htr.decode.lm.kenlm_binary import load_kenlm_binary

        return load_kenlm_binary(path, labels, lexicon_words)
    for magic, problem in _OTHER_FORMATS.items():
        if start.startswith(magic):
            raise HtrError(f"{path}: this file is {problem}.")
    if b"\0" in start and not start.startswith((b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff")):
        raise HtrError(f"{path}: this is not a language model. Give an ARPA file, a .htrlm file or a kenlm binary.")
    from htr.decode.lm.cache import load_arpa

    return load_arpa(path)


def check_shares_units(model: LanguageModel, alphabet: Alphabet) -> None:
    own = set(unicodedata.normalize("NFD", "".join(alphabet.labels)))
    weights = {char: weight for char, weight in model.profile.characters.items() if char.isalnum()}
    weights = weights or model.profile.characters
    shared = sum(weight for char, weight in weights.items() if own.issuperset(unicodedata.normalize("NFD", char)))
    if shared <= _MIN_SHARED * sum(weights.values()):
        letters = "".join(sorted(filter(str.isalnum, own)))
        raise HtrError(
            f"{model.name}: the language model shares almost no characters with the alphabet. Its commonest are "
            f"{''.join(list(weights)[:12])!r}, and the alphabet has {letters[:60]!r}. "
            "Build one from text in the same script and case with htr-lm."
        )
