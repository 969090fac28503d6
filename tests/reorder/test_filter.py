from commands import invoke, output_of, refusal_of

TREE = (
    "1\tHe\t_\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n"
    "2\thas\t_\tVERB\tVBZ\t_\t0\troot\t_\t_\n"
    "3\tno\t_\tDET\tDT\t_\t4\tdet\t_\t_\n"
    "4\trice\t_\tNOUN\tNN\t_\t2\tobj\t_\t_\n\n"
)


def test_own_parses_give_a_line_for_each_sentence():
    assert output_of("reorder", "--rules", "generic", "--conllu", stdin=TREE * 2) == "He no rice has\n" * 2


def test_explain_names_rules_and_rewrites():
    text, explanation = output_of("reorder", "--conllu", "--explain", "--rewrites", "negation", stdin=TREE).split("\t")
    assert text == "He any rice not has"
    assert {"no X: no", "object before verb: rice", "negation before verb: not"} <= set(explanation.strip().split("; "))


def test_no_before_a_number_is_not_rewritten():
    parses = TREE.replace("rice", "<number>") + TREE
    text = output_of("reorder", "--conllu", "--rewrites", "negation", stdin=parses)
    assert text == "He no <number> has\nHe any rice not has\n"


def test_a_malformed_parse_is_refused_with_its_line():
    assert "standard input, line 2" in refusal_of("reorder", "--conllu", stdin=TREE.replace("\troot", ""))


def test_an_unknown_rule_set_is_refused():
    assert "Did you mean 'hindi'?" in refusal_of("reorder", "--rules", "hindy", stdin="")


def test_text_is_split_parsed_and_reordered_line_by_line(tmp_path):
    lines = "The king ate the rice. She lives in Patna.\n\nराम ने आम खाया।\n"
    result = invoke("-C", tmp_path, "reorder", stdin=lines)
    assert result.stdout == "The king the rice ate . She Patna in lives .\n\nराम ने आम खाया ।\n"
    assert "1 of 3 sentences kept their order" in result.stderr
