from collections import Counter

import numpy as np
import pytest

import schnapps
from schnapps import BatchEnv


def test_a_batch_steps_as_single_deals_do():
    env, rng = BatchEnv(16, rules="austrian", seed=0), np.random.default_rng(0)
    step, ended = env.reset(), 0
    for _ in range(60):
        deals = [env.deal(row) for row in range(len(env))]
        assert np.array_equal(step.observations, [deal.view().features() for deal in deals])
        assert np.array_equal(step.masks, [deal.view().action_mask() for deal in deals])
        assert step.seats.tolist() == [deal.turn for deal in deals]
        actions = [rng.choice(np.flatnonzero(mask)) for mask in step.masks]
        step = env.step(actions)
        for row, deal in enumerate(deals):
            seat = deal.turn
            deal.play(actions[row])
            assert (step.rewards[row], step.dones[row]) == (deal.reward(seat), deal.finished)
            assert env.deal(row).actions == [] if deal.finished else env.deal(row) == deal
            ended += deal.finished
    assert ended > 40
    assert env.deal(-1).rules == "austrian"


def test_against_an_opponent_the_seat_changes_with_each_deal():
    env = BatchEnv(200, opponent="random", seed=0)
    step, rewards = env.reset(), []
    assert step.seats.sum() == 100
    for _ in range(40):
        # Closing at once loses most deals, so the sign of the rewards shows whose they are.
        before, step = step, env.step(np.where(step.masks[:, 29], 29, env.choose()))
        assert np.array_equal(step.seats != before.seats, step.dones)
        rewards += step.rewards[step.dones].tolist()
    assert np.mean(rewards) < -1


def test_random_choices_are_even_and_never_close():
    env = BatchEnv(500, seed=1, observations=False)
    masks = env.reset().masks
    row = masks.sum(axis=1).argmax()
    counts = Counter(env.choose()[row] for _ in range(2000))
    assert sorted(counts) == np.flatnonzero(masks[row, :29]).tolist()
    assert list(counts.values()) == pytest.approx([2000 / len(counts)] * len(counts), rel=0.2)


def test_a_level_chooses_for_each_deal():
    env = BatchEnv(2, seed=1)
    for _ in range(10):
        env.step(env.choose())
    assert env.step(env.choose("beginner")).masks.shape == (2, 30)


def test_seeds_and_new_arrays():
    env = BatchEnv(8, seed=3)
    first = env.reset()
    kept = first.observations.copy()
    assert not np.array_equal(env.reset().observations, kept)
    assert np.array_equal(first.observations, kept)
    assert np.array_equal(BatchEnv(8, seed=3).reset().observations, kept)
    assert np.array_equal(env.reset(seed=3).observations, kept)
    assert BatchEnv(8, observations=False).reset().observations.shape == (8, 0)


@pytest.mark.parametrize(
    "form", [list, lambda a: a.astype(np.uint8), lambda a: a.astype(">i4"), lambda a: a.repeat(2)[::2]]
)
def test_forms_of_actions(form):
    env = BatchEnv(4, seed=0)
    actions = env.choose()
    env.step(form(actions))
    assert [env.deal(row).actions[0].index for row in range(4)] == actions.tolist()


def test_a_refused_step_changes_no_deal():
    env = BatchEnv(3, seed=0)
    before, legal = [env.deal(row) for row in range(3)], env.choose().tolist()
    unseen = before[2].view().unseen[0].index
    for actions, cause in [
        ([*legal[:2], unseen], "deal 2: .* not in your hand"),
        ([*legal[:2], 30], "deal 2: .* from 0 to 29, not 30"),
        ([*legal[:2], -1], "not -1"),
        (legal[:2], "2 actions for 3 deals"),
        ([legal], "one row"),
        (np.array(legal, float), "not float64"),
    ]:
        with pytest.raises(ValueError, match=cause):
            env.step(actions)
    assert [env.deal(row) for row in range(3)] == before


@pytest.mark.parametrize("size", [0, 2**20 + 1, 2**63])
def test_sizes(size):
    with pytest.raises(schnapps.InvalidError, match="from 1 to 1048576"):
        BatchEnv(size)
