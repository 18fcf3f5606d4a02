"""Real libraries as clients: evaluate, transformers, TRL, lm-evaluation-harness and Dask."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import rougekit
import rougekit.compat
from rougekit.compat.training import ComputeMetrics, Reward

pytestmark = pytest.mark.models

SOURCES, REFERENCES, SUMMARIES = (
    (ROOT / f"configs/news/{name}.txt").read_text("utf-8").splitlines()
    for name in ("source", "reference", "summaries/paraphrase")
)
NAMES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


def test_evaluate_loads_our_metric(tmp_path):
    import evaluate
    from rouge_score.rouge_scorer import RougeScorer

    metric = evaluate.load(rougekit.compat.EVALUATE_METRIC, cache_dir=str(tmp_path))
    german = {"predictions": ["Die Fähre kommt"], "references": [["Die Fähren kommen", "Nein"]]}
    found = metric.compute(**german, lang="de", use_stemmer=True, multi_ref="best")
    assert found["rouge1"] == pytest.approx(2 / 3)
    found = metric.compute(
        predictions=SUMMARIES, references=REFERENCES, preset="rouge-score", use_aggregator=False
    )
    expected = list(map(RougeScorer(NAMES).score, REFERENCES, SUMMARIES))
    assert found == {name: [scores[name].fmeasure for scores in expected] for name in NAMES}


def test_seq2seq_trainer(tmp_path):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained("google-t5/t5-small")
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    rows = [
        dict(tokenizer(f"summarize: {source}", text_target=reference))
        for source, reference in zip(SOURCES[:5], REFERENCES, strict=False)
    ]
    arguments = transformers.Seq2SeqTrainingArguments(
        str(tmp_path),
        predict_with_generate=True,
        generation_max_length=30,
        per_device_eval_batch_size=2,
        include_for_metrics=["inputs"],
        report_to=[],
    )
    trainer = transformers.Seq2SeqTrainer(
        model,
        arguments,
        transformers.DataCollatorForSeq2Seq(tokenizer, model),
        compute_metrics=ComputeMetrics(tokenizer, [*NAMES, "js"], stem=True),
    )
    found = trainer.evaluate(rows)
    padded = trainer.predict(rows).predictions.clip(tokenizer.pad_token_id)
    generated = tokenizer.batch_decode(padded, skip_special_tokens=True)
    expected = rougekit.score(hypotheses=generated, references=REFERENCES[:5], stem=True)
    assert [found[f"eval_{name}"] for name in NAMES] == [expected.mean(f"{n}.f") for n in NAMES]
    assert found["eval_rouge1"] > 0.2
    assert 0 < found["eval_js"] < 1


@pytest.mark.parametrize("is_chat", [False, True])
def test_trl(tmp_path, is_chat):
    trl = pytest.importorskip("trl", reason="needs trl, and so the newest transformers")
    import datasets
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    tokenizer.pad_token = tokenizer.eos_token
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} {% endfor %}"
    config = transformers.GPT2Config(n_layer=1, n_head=1, n_embd=8)
    transformers.GPT2LMHeadModel(config).save_pretrained(tmp_path / "model")
    prompt = [{"role": "user", "content": "Say"}] if is_chat else "Say"
    reference = " ".join(word[1:] for word in tokenizer.get_vocab() if word.startswith("Ġ"))
    trainer = trl.GRPOTrainer(
        str(tmp_path / "model"),
        Reward("rouge1.precision"),
        trl.GRPOConfig(
            str(tmp_path),
            max_steps=1,
            num_generations=2,
            per_device_train_batch_size=2,
            max_completion_length=8,
            logging_steps=1,
            use_cpu=True,
            bf16=False,
            save_strategy="no",
            report_to=[],
        ),
        datasets.Dataset.from_list([{"prompt": prompt, "reference": reference}] * 2),
        processing_class=tokenizer,
    )
    trainer.train()
    assert 0 < trainer.state.log_history[0]["rewards/rouge1.precision/mean"] <= 1


def test_lm_evaluation_harness(tmp_path, write):
    """Its TruthfulQA code, on questions of ours and with a model that always says the same."""
    lm_eval = pytest.importorskip("lm_eval", reason="needs lm-eval")
    functions = Path(lm_eval.__file__).with_name("tasks") / "truthfulqa/utils.py"
    write("task/utils.py", functions.read_bytes())
    rows = [
        {"question": "?", "correct_answers": [f"lol {text}", "lol no"], "incorrect_answers": [text]}
        for text in REFERENCES
    ]
    rows[0]["correct_answers"].pop()
    data = write("rows.json", json.dumps(rows))
    task = f"""
task: ours
dataset_path: json
dataset_kwargs: {{data_files: {{test: {data}}}, cache_dir: {tmp_path}}}
test_split: test
output_type: generate_until
doc_to_text: question
doc_to_target: " "
process_results: !function utils.process_results_gen
metric_list:
  - {{metric: rouge1_max, aggregation: mean, higher_is_better: true}}
"""
    write("task/ours.yaml", task)

    def samples(*start):
        output = tmp_path / str(len(start))
        flags = f"--model dummy --tasks ours --include_path task --log_samples -o {output}".split()
        done = subprocess.run(
            [sys.executable, "-X", "importtime", *start, "-m", "lm_eval", *flags],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr[-2000:]
        assert ("rougekit.api.scorer" in done.stderr) == bool(start)
        return list(map(json.loads, next(output.rglob("samples*")).read_text().splitlines()))

    found = samples("-m", "rougekit.compat")
    assert found == samples()
    assert 0 < found[0]["rouge1_max"] < found[1]["rouge1_max"]


@pytest.mark.parametrize("stem", [False, True])
def test_torchmetrics_equals_the_preset(stem):
    from torchmetrics.functional.text import rouge_score

    scorer = rougekit.Scorer(NAMES[:3], preset="rouge-score", stem=stem)
    for summary, reference in zip([*SUMMARIES, *SOURCES], REFERENCES * 2, strict=True):
        theirs = rouge_score(summary, reference, use_stemmer=stem, rouge_keys=tuple(NAMES[:3]))
        ours = scorer.score_pair(hypothesis=summary, reference=reference)
        for name in NAMES[:3]:
            assert ours[f"{name}.f"] == pytest.approx(float(theirs[f"{name}_fmeasure"]), abs=1e-6)


def test_partitions_on_a_dask_cluster():
    import dask.dataframe
    import pandas
    from dask.distributed import Client

    texts = {"prediction": [*SUMMARIES, *SOURCES] * 50, "reference": REFERENCES * 100}
    frame = pandas.DataFrame(texts)
    scorer = rougekit.Scorer(stem=True, stopwords=True, jobs=1)

    def scored(part):
        scores = scorer.score(part, hyp="prediction", ref="reference")
        return pandas.DataFrame(scores.values[0], part.index, scores.columns)

    with Client(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"):
        parts = dask.dataframe.from_pandas(frame, npartitions=7)
        found = parts.map_partitions(scored, meta=dict.fromkeys(scorer.columns, float)).compute()
    assert np.array_equal(found, scored(frame))
    assert found["rouge1.f"].mean() > 0.2
