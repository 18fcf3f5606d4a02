"""What training loops call. tests/models/test_clients.py has the real libraries."""

import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from rougekit import RougekitError
from rougekit.compat.training import ComputeMetrics, Reward

WORDS = ["<pad>", "the", "boats", "sail", "boat"]
DECODER = SimpleNamespace(
    batch_decode=lambda rows, skip_special_tokens: [
        " ".join(WORDS[word] for word in row if word or not skip_special_tokens) for row in rows
    ]
)


def test_compute_metrics_leaves_out_padding_and_ignored_labels():
    generated = np.array([[0, 1, 2, 3], [0, 4, -100, -100]])
    labels = np.array([[1, 4, 3], [2, 0, -100]])
    compute = ComputeMetrics(DECODER, "rouge1,words", stem=True)
    assert compute((generated, labels)) == {"rouge1": 1, "words": 2}
    assert ComputeMetrics(DECODER, "rouge1")(((generated, None), labels)) == {"rouge1": 1 / 3}
    with pytest.raises(RougekitError, match="predict_with_generate"):
        compute((np.zeros((2, 4, 5)), labels))


def chat(text):
    return [{"role": "assistant", "content": text}]


@pytest.mark.filterwarnings("ignore:.*reasoning")
@pytest.mark.parametrize(
    ("metric", "half"), [("rougeL", 2 / 3), ("rouge1.recall", 0.5), ("chrf", 0)]
)
def test_reward(metric, half):
    reward = pickle.loads(pickle.dumps(Reward(metric, reference="gold", multi_ref="best")))
    tool_call = [{"role": "assistant", "tool_calls": []}]
    completions = ["a b", chat("<think>c</think>a b"), "", tool_call, "a", chat("a")]
    gold = [["x", "a b"], chat("a b"), "a", "a", None, "a b"]
    *found, last = reward(prompts=["?"] * 6, completions=completions, gold=gold, trainer_state=0)
    assert found == [1, 1, 0, 0, None]
    assert last == half if half else 0 < last < 1
    assert reward.__name__.startswith(metric)
    assert reward(completions=["a"], gold=[None]) == [None]


def test_reward_against_the_prompt():
    reward = Reward("js", reference=None, source="prompt")
    rewards = reward(prompts=["boats sail"] * 3, completions=["boats sail", chat("snow fell"), ""])
    assert rewards == [0, -1, -1]


def test_reward_refuses():
    with pytest.raises(RougekitError, match=r"no column 'reference'\. Did you mean 'references'"):
        Reward()(completions=["a"], references=["a"])
    with pytest.raises(RougekitError, match="one entry for each"):
        Reward()(completions=["a"], reference=["a", "b"])
    with pytest.raises(RougekitError, match="several scores"):
        Reward("rouge1,rouge2")


def test_a_reward_by_a_measure_whose_name_ends_like_a_column():
    assert Reward("pyramid.f")(completions=["Boats sank."], reference=["Boats sank."]) == [1]
