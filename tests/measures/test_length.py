import rougekit


def lengths(texts, **options):
    scores = rougekit.score(hypotheses=texts, metrics="words,sentences", **options)
    return scores.values[0].tolist()


def test_words_and_sentences_need_no_reference():
    texts = ["The ferry is late. Buses stopped!", "", "...", "One\nTwo words\n\n", "渡轮晚点。"]
    assert lengths(texts) == [[6, 2], [0, 0], [0, 0], [3, 2], [4, 1]]


def test_stopwords_count_even_where_rouge_drops_them():
    scores = rougekit.score(
        hypotheses=["The ferry is late."],
        references=["Late ferry."],
        metrics="rouge1,words",
        stopwords=True,
    )
    assert (scores.mean("rouge1.f"), scores.mean("words"), scores.better("words")) == (
        1,
        4,
        "neither",
    )


def test_the_length_is_that_of_what_is_scored():
    assert lengths(["One two. Three four. Five."], word_limit=3) == [[3, 2]]
    assert lengths(["a. b. | c"], sentence_sep="|") == [[3, 2]]
