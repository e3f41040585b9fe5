from generator.commands.tables import print_table


def test_columns_line_up_under_accents_and_ideographs(capsys):
    print_table(("Name", "HP"), [("Zoe\u0308", "1"), ("太郎丸", "22"), ("[b]\x1b", "")])
    assert capsys.readouterr().out.splitlines() == [
        "Name     HP",
        "─" * 11,
        "Zoe\u0308      1",
        "太郎丸   22",
        "[b]\ufffd",
    ]
