def test_undo_and_redo_walk_back_and_forth_by_adding_to_the_log(phone, sheet):
    seen = [sheet.values]
    for text in ("5", "6", ""):
        phone.write(sheet, 1, 1, text)
        seen.append(sheet.values)
    for way, expected in [("undo", seen[-2::-1]), ("redo", seen[1:])]:
        for values in expected:
            phone.step(sheet, way)
            assert sheet.values == values
        assert phone.facts(sheet)[way] == []
    assert sheet.entries.count() == 1 + 3 * 3


def test_a_new_entry_ends_redo(phone, sheet):
    phone.write(sheet, 1, 1, "5")
    phone.step(sheet, "undo")
    phone.write(sheet, 1, 2, "6")
    assert phone.facts(sheet)["redo"] == []


def test_a_phone_undoes_its_own_scores(phone, other, sheet):
    phone.write(sheet, 1, 1, "5")
    theirs = other.write(sheet, 1, 2, "6")
    assert phone.send(sheet, "undo", target=theirs)["code"] == "not_the_last"
    phone.step(sheet, "undo")
    assert sheet.values == {"players": ["1", "2", "3"], "cell:1:2": "6"}


def test_undo_leaves_a_cell_that_someone_else_has_since_corrected(phone, other, sheet):
    earlier = phone.write(sheet, 1, 2, "1")
    phone.write(sheet, 1, 1, "5")
    other.write(sheet, 1, 1, "6")
    phone.step(sheet, "undo")
    assert sheet.values["cell:1:1"] == "6"
    assert phone.facts(sheet)["undo"][-1]["request"] == earlier


def test_undoing_a_count_keeps_what_others_counted(phone, other):
    sheet = phone.open(kind="counters")
    phone.do(sheet, "count", player=1, text="5")
    other.do(sheet, "count", player=1, text="2")
    phone.step(sheet, "undo")
    assert sheet.values["count:1"] == "2"


def test_two_tabs_that_undo_the_same_entry_undo_it_once(phone):
    sheet = phone.open(kind="counters")
    phone.do(sheet, "count", player=1, text="1")
    last = phone.do(sheet, "count", player=1, text="5")
    phone.do(sheet, "undo", target=last)
    assert phone.send(sheet, "undo", target=last)["code"] == "not_the_last"
    assert sheet.values["count:1"] == "1"


def test_the_end_of_a_game_can_be_undone(phone):
    sheet = phone.play({"Léa": "1", "Tom": "2"})
    phone.step(sheet, "undo")
    assert sheet.ended_at is None
