"""Models that train-model.perl trains score here as they do in Moses."""

import os
import random
import re
import subprocess

import pytest

from commands import output_of

# The mapping, the language models, and any further sections.
SYSTEMS = {
    "two language models": ("0 T 0", "LM0 LM1", ""),
    "either table": ("0 T 0\n1 T 1", "LM0", ""),
    "back-off": ("0 T 0\n1 T 1", "LM0", "[decoding-graph-backoff]\n0\n1"),
    "two output factors": ("0 T 1", "LM0 LM2", "[output-factors]\n0\n1"),
    "generation": ("0 T 0\n0 G 0", "LM0 LM2", ""),
    "two translation steps": ("0 T 0\n0 G 0\n0 T 2", "LM0 LM2", ""),
}


def sentence(chance, letter, words):
    return " ".join(f"{letter}{word}|t{(word + (chance.random() < 0.2)) % 2}" for word in words)


@pytest.fixture(scope="module")
def trained(moses, tmp_path_factory):
    """A folder with the tables of every system, from noisy pairs in which the target has the words in another order."""
    folder, chance = tmp_path_factory.mktemp("trained"), random.Random(1)
    files = {name: [] for name in ("c.f", "c.e", "links.given")}
    for _ in range(120):
        words = [chance.randrange(12) for _ in range(4)]
        order = chance.choice([(0, 1, 2, 3), (0, 2, 1, 3), (3, 0, 1, 2)])
        files["c.f"].append(sentence(chance, "f", words))
        files["c.e"].append(sentence(chance, "e", [words[place] + (chance.random() < 0.2) for place in order]))
        files["links.given"].append(" ".join(f"{source}-{target}" for target, source in enumerate(order)))
    files["input"] = [sentence(chance, "f", [chance.randrange(14) for _ in range(5)]) for _ in range(10)]
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines))
    command = [moses / "scripts/training/train-model.perl", "-root-dir", folder, "-corpus", folder / "c"]
    for number, (factor, lines) in enumerate([(0, files["c.e"]), (0, files["c.e"][:9]), (1, files["c.e"])]):
        text = "".join(" ".join(token.split("|")[factor] for token in line.split()) + "\n" for line in lines)
        estimate = [moses / "bin/lmplz", "-o", "2", "-S", "40M", "--discount_fallback", "--arpa", f"lm{number}"]
        subprocess.run(estimate, input=text, text=True, cwd=folder, capture_output=True, check=True)
        command += ["-lm", f"{factor}:2:{folder}/lm{number}:8"]
    command += ["-external-bin-dir", os.environ["MGIZA"], "-reordering", "hier-msd-bidirectional-fe"]
    options = (
        f"-f f -e e -mgiza -cores 1 -first-step 4 -alignment-file {folder}/links -alignment given -max-phrase-length 2 "
        "-translation-factors 0-0+0,1-0,1+1-1 -generation-factors 0-1 "
        "-reordering-factors 0-0 -decoding-steps t0,t1,t2,g0"
    )
    (folder / "model").mkdir()
    subprocess.run(command + options.split(), cwd=folder, capture_output=True, check=True)
    return folder


def configuration(whole, mapping, models, sections):
    """The features of the trained moses.ini that one system uses, under seeded weights."""
    tables = sorted(set(re.findall(r"T (\d)", mapping)))
    kept = [*models.split(), *(f"TranslationModel{table}" for table in tables)]
    kept += ["GenerationModel0"] * ("G" in mapping)
    named = re.compile(r"(?:LM|[A-Za-z]+Model)\d|^\d [TG] \d")
    lines = [line for line in whole.splitlines() if set(named.findall(line)) <= set(kept)]
    chance = random.Random(2)
    text = re.sub(
        r"(?<= )0(\.[235])?(?= |$)", lambda _: f"{chance.uniform(0.05, 0.4):.3f}", "\n".join(lines), flags=re.M
    )
    mapping = re.sub(r"(?<=T )\d", lambda table: str(tables.index(table[0])), mapping)
    return f"{text}\n[mapping]\n{mapping}\n{sections}\n"


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_best_translations_have_the_features_of_moses(moses, trained, system):
    ini = trained / "system.ini"
    ini.write_text(configuration((trained / "model/moses.ini").read_text(), *SYSTEMS[system]))
    flags = ["-f", ini, "-i", trained / "input", "-v", "0", "-n-best-list", "-", "1"]
    theirs = subprocess.run([moses / "bin/moses", *flags], capture_output=True, text=True, check=True).stdout
    assert theirs.count("\n") == 10
    assert fields(output_of("moses", "decode", *flags)) == pytest.approx(fields(theirs), abs=2e-3)


def fields(text):
    return [float(field) if re.fullmatch(r"-?[0-9][0-9.e-]*", field) else field for field in text.split()]
