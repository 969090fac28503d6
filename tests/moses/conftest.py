import gzip

import pytest

INI = """# two tables, and no word penalty
[input-factors]
0
[mapping]
0 T 0
1 T 1
[distortion-limit]
6
[feature]
UnknownWordPenalty
PhraseDictionaryMemory name=Main num-features=2 path=main input-factor=0 output-factor=0
PhrasePenalty
KENLM name=LM0 factor=0 path=lm.arpa order=1
PhraseDictionaryMemory name=Names num-features=1 path=names
LexicalReordering num-features=6 type=wbe-msd-bidirectional-fe-allff path=reordering
Distortion
[weight]
Main= 0.1 0.2
Names= 0.3
PhrasePenalty0= 0.4
LM0= 0.5
LexicalReordering0= 1 2 3 4 5 6
Distortion0= 0.6
"""
FILES = {
    "lm.arpa": "\\data\\\nngram 1=3\n\\1-grams:\n-99 <s>\n-1 </s>\n-1 घर\n\\end\\\n",
    "main.gz": "house ||| मकान ||| 0.5 0.5\nhouse ||| घर ||| 0.5 0.5\n",
    "names": "Patna ||| पटना ||| 1\n",
    "reordering": "Patna ||| पटना ||| 0.5 0.25 0.25 0.5 0.25 0.25\n",
}


@pytest.fixture
def toy_ini(tmp_path):
    """`toy_ini(old, new)` writes a tiny model, with that replacement made in its moses.ini."""

    def write(old="", new=""):
        assert old in INI
        for name, text in (FILES | {"moses.ini": INI.replace(old, new)}).items():
            data = text.encode()  # gzip gets no time, or the cache would see a new file each second
            (tmp_path / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)
        return tmp_path / "moses.ini"

    return write
