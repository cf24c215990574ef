"""The figures for answers from documents. All the sets' documents are pooled in one library."""

from collections.abc import Sequence

from bot.commands.evaluation.measures import Answer, Evaluation, Figure
from bot.commands.evaluation.rows import AnswerSet, Question
from graph.knowledge.documents.removal import remove
from graph.triage import Judgement
from kb.errors import UserError

Asked = tuple[Question, Judgement]


async def answer_figures(evaluation: Evaluation, sets: Sequence[AnswerSet]) -> list[Figure]:
    """Of each set, and of them all."""
    from graph.knowledge.documents.add_and_sync import add_source  # it loads the parsers

    judge = evaluation.judging.judge
    documents = [str(path) for each in sets for path in each.documents]
    for source in documents:
        evaluation.announce(f"Adding {source}.")
        if failure := (await add_source(judge.db, judge.embedder, source, internal=False)).failure:
            raise UserError(f"{source}: {failure}")
    asked = {
        each.name: await evaluation.triage(f"answers ({each.name})", each.questions)
        for each in sets
    }
    for source in documents:
        await remove(judge.db, source)
    if len(asked) > 1:
        asked["pooled"] = [row for rows in asked.values() for row in rows]
    return [figure for name, rows in asked.items() for figure in _figures(f"answers/{name}", rows)]


def _figures(source: str, asked: Sequence[Asked]) -> list[Figure]:
    answerable = [(question, got) for question, got in asked if question.sources]
    sent = [_answered(question, got) for question, got in asked if got["route"] == "answer"]
    answered = [_answered(*each) for each in answerable]
    return [
        Figure("Right section first", source, [_cited(*each, 1) for each in answerable], 0.82),
        Figure("Right section in three", source, [_cited(*each, 3) for each in answerable], 0.93),
        Figure("Answers sent that are right", source, sent, 0.85),
        Figure("Answerable, and answered rightly", source, answered, 0.4),
    ]


def _answered(question: Question, got: Judgement) -> Answer:
    if got["route"] == "answer":
        return _cited(question, got, 1)
    return Answer(question.text, "answer", got["route"])


def _cited(question: Question, got: Judgement, places: int) -> Answer:
    right = [f"{each.file}: {each.heading}" for each in question.sources]
    cited = [f"{each['file']}: {each['heading']}" for each in got["sources"][:places]]
    if hit := next((each for each in cited if each in right), None):
        return Answer(question.text, hit, hit)
    return Answer(question.text, next(iter(right), None), next(iter(cited), None))
