from games.rules.diamino.score import RoundScore, ranks, too_many_cards, total, winners


def test_d11_a_card_is_worth_three_and_a_joker_costs_three():
    score = RoundScore(letters=11, cards=2, jokers=1)
    assert (score.card_points, score.joker_points, score.total) == (6, -3, 14)


def test_an_empty_cell_is_not_a_zero():
    assert (RoundScore().total, RoundScore(cards=0).total) == (None, 0)
    assert RoundScore(letters=4).joker_points is None
    assert total([RoundScore(), RoundScore()]) is None
    assert total([RoundScore(), RoundScore(jokers=2)]) == -6


def test_d11_a_tie_is_shared_and_an_empty_column_has_no_rank():
    assert ranks([-3, 9, None, 9]) == (3, 1, None, 1)
    assert (winners([-3, 9, None, 9]), winners([None, None])) == ((1, 3), ())


def test_more_than_four_finished_cards_in_a_round_is_worth_a_warning():
    assert too_many_cards([RoundScore(cards=3), RoundScore(cards=2), RoundScore()])
    assert not too_many_cards([RoundScore(cards=3), RoundScore(cards=1)])
