"""Slow, obvious twins of the native code."""

import math
from collections import defaultdict
from itertools import groupby, product

LN10 = math.log(10)


class Arpa:
    def __init__(self, path):
        self.entries = {}
        for line in path.read_text(encoding="utf-8").splitlines():
            score, *rest = line.split("\t")
            if rest:
                self.entries[tuple(rest[0].split(" "))] = (float(score), float(rest[1]) if rest[1:] else 0.0)

    def __contains__(self, token):
        return (token,) in self.entries

    def log10(self, history, token):
        ngram = tuple(word if word in self else "<unk>" for word in (*history, token))
        if ngram in self.entries:
            return self.entries[ngram][0]
        return self.entries.get(ngram[:-1], (0, 0))[1] + self.log10(history[1:], token)

    def ln(self, history, token):
        return LN10 * self.log10(tuple(history), token)


def texts_with_probabilities(probabilities, labels):
    """Sum every CTC path into the text that it spells."""
    totals = defaultdict(float)
    for path in product(range(len(labels) + 1), repeat=len(probabilities)):
        text = "".join(labels[n] for n, _ in groupby(path) if n < len(labels))
        totals[" ".join(text.split())] += math.prod(row[n] for row, n in zip(probabilities, path, strict=True))
    return totals


def text_score(text, weights, chars=None, words=None, lexicon=None, closed=False):
    """The score that docs/language-models.md defines, without the posteriors."""
    bonuses = weights.char_bonus * len(text) + weights.word_bonus * len(text.split())
    tokens = ["<space>" if char == " " else char for char in text]
    best = -math.inf
    for char_start, word_start in ((["<s>"], ["<s>"]), (["<space>"], [])):
        score, spelled = bonuses, [weights.unknown_char] * len(text)
        if chars:
            spelled = [
                max(chars.ln(char_start + tokens[:index], token), -12) if token in chars else -3
                for index, token in enumerate(tokens)
            ]
            end = math.exp(chars.ln(char_start + tokens, "</s>"))
            end += math.exp(max(chars.ln(char_start + tokens, "<space>"), -12))
            score += weights.char_lm * (sum(spelled) + math.log(end))
        if words or lexicon:
            score += weights.word_lm * _best_split(text, spelled, word_start, weights, words, lexicon, closed)
        best = max(best, score)
    return best


def _best_split(text, spelled, history, weights, words, lexicon, closed):
    if not text:
        return 0
    if text[0] == " ":
        return _best_split(text[1:], spelled[1:], history, weights, words, lexicon, closed)
    best = -math.inf
    for end in range(1, len(text.split()[0]) + 1):
        token = text[:end]
        if text[end - 1 : end + 1].isalpha() and end < len(text):
            continue
        is_mark = len(token) == 1 and not token.isalpha()
        if words and token in words and (is_mark or lexicon is None or token in lexicon):
            score, after = words.ln(history, token), [*history, token]
        elif is_mark:
            score, after = spelled[0], history
        else:
            listed = -math.inf if token not in (lexicon or ()) else -4 * LN10 if words else -math.log(len(lexicon))
            unknown = weights.unknown_word + sum(spelled[:end]) if token.isalpha() and not closed else -math.inf
            context = words.ln(history, "<unk>") - words.ln([], "<unk>") if words else 0
            score, after = context + max(listed, unknown), [*history, "<unk>"]
        best = max(best, score + _best_split(text[end:], spelled[end:], after, weights, words, lexicon, closed))
    return best
