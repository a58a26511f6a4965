"""Made the files beside it, with the code of format version 1 (commit e59ece1). It runs only against that code:

git worktree add ../version-1 e59ece1
PYTHONPATH=../version-1 python tests/releases/v1/make.py
"""

import hashlib
import io
import json
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
from dataclasses import asdict
from datetime import UTC, datetime, time
from pathlib import Path

import django

HERE = Path(__file__).resolve().parent
DATA = Path(tempfile.mkdtemp(), "data")
DATA.mkdir()
(DATA / "secret_key").write_text("only-for-tests-" * 4)
os.environ.update(THREEPASS_DATA=str(DATA), THREEPASS_OFFLINE="1", DJANGO_SETTINGS_MODULE="readings.site.settings")
django.setup()

# ruff: noqa: E402
from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django_tasks_db.models import DBTaskResult

from notes.api.models import Token
from notes.cells.actions import save_output
from notes.cells.outputs import Output, Piece
from notes.evidence import actions as evidence
from notes.following import actions as following
from notes.following.follow import follow, look_up_title
from notes.following.models import Lookup
from notes.groups.actions import begin_minutes, save_meeting
from notes.groups.models import Meeting
from notes.highlights import actions as highlights
from notes.highlights.places import Place
from notes.imports import uploads
from notes.imports.models import Upload
from notes.inbox.mail import mail_notice
from notes.inbox.models import Notice
from notes.notebook.actions import create_note, rename_note
from notes.passes import actions as passes
from notes.passes.sheet import Sheet
from notes.plans import actions as plans
from notes.results import actions as results
from notes.results.cells import scored_cells
from notes.reviews import commenting
from notes.reviews.actions import give_review, request_review
from notes.summaries import actions as summaries
from notes.texts.actions import save_text
from notes.texts.attachments import attach_image
from notes.viewer import actions as outline
from notes.workflows.adding import Intent, add_upload
from notes.workflows.duplicates import keep_apart
from readings.citations import actions as citations
from readings.citations.models import Reference
from readings.papers import editing, jobs, searching
from readings.papers.merging import merge_papers
from readings.papers.models import Paper
from readings.papers.saving import save_paper
from readings.site.jobs import run_until_idle
from readings.sources.record import Record
from readings.teams import invitations, libraries, sharing
from readings.teams.access import Viewer
from readings.teams.mail import deliver
from readings.teams.models import User
from tests.support.making import PASSWORD, make_paper, make_reading, make_user, write
from tests.support.pdfs import SUSPICION, paper_pdf, typeset
from tests.support.processes import ROOT, threepass
from tests.texts.samples import png

FAR_OFF = datetime(2100, 1, 1, tzinfo=UTC)  # For whatever would otherwise expire before a later release is tested.
TOKEN = "tp_only-for-tests"
TITLE = "Gates Help Small Networks Learn"
REFERENCES = (
    "Rita Roe and John Doe. Normalising every layer of a network. In Proceedings of Examples, 2016.",
    "John Doe. Shortcuts through very deep networks. Journal of Examples, 2015. doi:10.5555/shortcuts.",
    "Jane Doe. An early study of gated units. arXiv:1501.00001, 2015.",
    "Rita Roe. A report that was listed by mistake. Technical report, 2014.",
)
BIBLIOGRAPHY = r"""
@article{roe:layers, title={Normalising Every Layer of a Network}, author={Roe, Rita and van der Doe, J{\"o}rg},
  year=2016, journal={Journal of Examples}, volume=12, number=3, pages={45--67}, publisher={Example Press},
  doi={10.5555/layers}, url={https://example.org/layers}, keywords={thesis, C++}, abstract={Layers are rescaled.},
  annote={Lent by the librarian.}}
@book{group2019, title={Guidelines for Counting}, author={{Example Standards Group}}, year=2019}
"""
VAULT = {
    "Overview.md": "# Overview\n\nThe zeppelin plan leads to [[Open questions]].\n\n![[sketch.png]]\n",
    "ideas/Open questions.md": "Is $a_i * b_j$ bounded? Теория игр, 稀疏注意力 ✅\n",
    "sketch.png": png((8, 8)),
}
pages = []


def expect(path, *shows, user="owner", exported=True):
    """`exported` says that the page shows the same once the JSON export is imported into an empty server."""
    pages.append({"path": path, "user": user, "shows": shows, "exported": exported and user == "owner"})


def place(paper, quote, page=2):
    boxes = [{"page": page, "box": (0.1, 0.2, 0.8, 0.23)}]
    return Place(quote=quote, prefix="before ", suffix=" after", page=page, file=paper.file_id, boxes=boxes)


def typed_in(user, *details, **fields):
    paper = make_paper(user, *details, **fields)
    save_paper(paper)
    return paper


def uploaded(viewer, pdf, **intent):
    added = add_upload(viewer=viewer, content=io.BytesIO(pdf), name="paper.pdf", intent=Intent(**intent))
    run_until_idle()
    return Paper.objects.get(pk=added.paper.pk)


def previewed(viewer, name, content):
    upload = uploads.receive(viewer=viewer, file=ContentFile(content, name))
    run_until_idle()
    return upload


def make_team():
    owner = make_user("owner")
    lab = libraries.create_library(user=owner, name="The lab")
    teammate = make_user("teammate", lab)
    User.objects.filter(pk=owner.pk).update(full_name="Jane Doe", email="owner@example.org", is_superuser=True)
    User.objects.filter(pk=teammate.pk).update(full_name="Rita Roe", wants_email=False, is_staff=True)
    owner, teammate = User.objects.order_by("pk")
    libraries.set_shares_by_default(viewer=Viewer.of(teammate), library_id=lab.pk, shares=True)
    invite = {"viewer": Viewer.of(owner), "library_id": lab.pk, "days": 30_000}
    invitations.invite(**invite, role="member", email="invited@example.org")
    expect(invitations.path_of(invitations.invite(**invite, role="guest", reusable=True)), "The lab", user=None)
    expect(f"/libraries/{lab.pk}/", "Rita Roe", "invited@example.org", exported=False)
    Token.objects.create(user=owner, name="Laptop script", digest=hashlib.sha256(TOKEN.encode()).hexdigest())
    Token.objects.update(used_on=datetime.now(UTC).date())
    expect("/account/", "Laptop script", exported=False)

    EmailConfirmation.create(EmailAddress.objects.create(user=owner, email=owner.email, verified=True, primary=True))
    provider = SocialApp.objects.create(provider="openid_connect", provider_id="other", name="Other", client_id="id")
    account = SocialAccount.objects.create(user=teammate, provider="sso", uid="17", extra_data={"sub": "17"})
    SocialToken.objects.create(app=provider, account=account, token="only-for-tests")
    permission = Permission.objects.get(codename="view_paper")
    teammate.groups.create(name="Readers").permissions.add(permission)
    teammate.user_permissions.add(permission)
    return Viewer.of(owner), Viewer.of(teammate)


def make_imports(viewer):
    with zipfile.ZipFile(vault := io.BytesIO(), "w") as zipped:
        for name, content in VAULT.items():
            zipped.writestr(name, content)
    for name, content in [("library.bib", BIBLIOGRAPHY.encode()), ("vault.zip", vault.getvalue())]:
        uploads.confirm(upload=previewed(viewer, name, content))
        run_until_idle()
    layers = Paper.objects.get(cite_key="roe:layers")
    overview, questions = (viewer.library.scopes.get(title=title) for title in ("Overview", "Open questions"))
    expect(f"/papers/{layers.pk}/", "Jörg van der Doe", "Journal of Examples", "Layers are rescaled.", "roe:layers")
    expect(f"/notes/{overview.pk}/", "The zeppelin plan", f"/notes/{questions.pk}/")
    expect(f"/attachments/{overview.attachments.get().pk}/", "PNG")
    expect(f"/notes/{questions.pk}/", "a_i * b_j", "Теория игр, 稀疏注意力 ✅", "Overview")
    expect("/search/?q=теория", "Open questions")
    expect("/search/?q=librarian", layers.title)
    expect("/export/papers.bib", "{roe:layers,", "@book{group2019,", "Example Standards Group", "10.5555/layers")
    return layers


def make_main_paper(viewer):
    pdf = paper_pdf(TITLE, ("Jane Doe", "Rita Roe"), "2001.00001v2", REFERENCES, body="We also tried a harpsichord.")
    paper = uploaded(viewer, pdf, goal="build", tags=["thesis"], why="For the chapter on gates.")
    links = {"code_url": "https://example.org/code", "reviews_url": "https://example.org/reviews"}
    editing.correct_details(paper=paper, changes={"venue": "Workshop on Examples", "cite_key": "gates", **links})
    Paper.objects.filter(pk=paper.pk).update(categories=["cs.LG"], latest_version=3)
    paper.refresh_from_db()
    outline.add_heading(paper=paper, place=place(paper, "A missed heading"))
    outline.correct_caption(exhibit=paper.exhibits.get(kind="figure"), caption="The error falls, as corrected.")
    extra = outline.add_exhibit(paper=paper, kind="figure", label="7", place=place(paper, ""))
    outline.hide_exhibit(exhibit=extra, hidden=True)
    expect(f"/papers/{paper.pk}/", TITLE, "Jane Doe", "Workshop on Examples", "thesis", "https://example.org/code")
    expect(f"/papers/{paper.pk}/outline/", "A missed heading")
    expect(f"/files/{paper.file_id}.pdf", "%PDF-")
    expect("/search/pdfs/?q=harpsichord", TITLE)
    expect("/export/papers.bib", "{gates,", "2001.00001")
    return paper


def make_passes(reading):
    paper, scope, at = reading.paper, reading.scope, f"/readings/{reading.pk}"
    figure, table = paper.exhibits.get(kind="figure", label="1"), paper.exhibits.get(kind="table")
    write(scope, "answer.sentence", "A gate keeps the signal alive.")
    write(scope, "answer.doubts", "Five seeds are few, says the marmot.")
    save_text(scope=scope, slot="answer.doubts", body="From a second tab.", by=reading.reader, seen_version=0)
    save_text(scope=scope, slot="answer.context", body="After [[roe:layers]].", by=reading.reader, attempt="tab-1")
    passes.choose(reading=reading, prompt="category", choice="architecture")
    passes.set_key_exhibit(reading=reading, exhibit=figure)
    passes.spend_time(reading=reading, number=1, seconds=45)
    passes.remember_page(reading=reading, page=2)
    passes.decide(reading=reading, number=1, decision="go_on")
    expect(f"{at}/pass/1/", "A gate keeps the signal alive.", "says the marmot", "For the chapter on gates.")
    expect(f"/scopes/{reading.pk}/texts/answer.doubts/history/", "second")
    expect(f"{at}/gallery/", "The error falls, as corrected.")
    expect("/search/?q=marmot", TITLE)

    scores = results.paste_table(reading=reading, text="Method,BLEU\nPlain,20.1\nOurs,21.5", exhibit=table)
    results.paste_over(table=scores, text="Method,BLEU ↑\nUngated,27.3 ± 0.2\nOurs,28.4 ± 0.1")
    results.set_trashed(table=results.paste_table(reading=reading, text="Method,F1\nA,1\nB,2"), trashed=True)
    checklist = evidence.pick_exhibit(reading=reading, exhibit=table)
    evidence.rate(checklist=checklist, question="cost", rating="weak")
    write(scope, checklist.slot("cost"), "No bill is shown.")
    claim = highlights.add_highlight(reading=reading, kind="believed", place=place(paper, SUSPICION))
    highlights.set_support(highlight=claim, exhibit=table)
    highlights.set_stance(highlight=claim, stance="unsure")
    write(scope, claim.slot, "The walrus would want a plot.")
    doubt = highlights.add_highlight(reading=reading, kind="doubt", place=place(paper, "on one data set"))
    highlights.settle(highlight=doubt)
    highlights.add_highlight(reading=reading, kind="measured", place=Place(quote="It is cheaper."), own_words=True)
    highlights.remove(highlight=highlights.add_highlight(reading=reading, kind="later", place=place(paper, "Each", 1)))
    area = Place(page=1, file=paper.file_id, boxes=[{"page": 1, "box": (0.2, 0.5, 0.7, 0.7)}], area=True)
    highlights.add_highlight(reading=reading, kind="highlight", place=area)
    passes.decide(reading=reading, number=2, decision="go_on")
    expect(f"{at}/pass/2/", SUSPICION, "The walrus would want a plot.")
    expect(f"/checklists/{checklist.pk}/", "No bill is shown.")
    expect(f"/results/{scores.pk}/download/", "Ungated", "27.3")
    expect(f"{at}/highlighted.pdf", "%PDF-", "/Highlight")
    expect("/search/?q=walrus", TITLE)

    experiment = highlights.set_to_check(highlight=claim, to_check=True).experiment
    text = write(scope, experiment.slot, "Count the layers.\n\n```python\nprint(6 * 7)\n```")
    save_output(text=text, index=0, code="print(6 * 7)", output=Output(pieces=[Piece(kind="stdout", text="42 gates")]))
    plans.change(row=experiment, outcome="held", repository_url="https://example.org/mine", pasted_output="loss 0.25")
    write(scope, "plan.contribution", "One learned number for each layer.")
    plans.add_hyperparameter(reading=reading, name="warmup", value="4000", source="main_text", place=doubt)
    plans.add_component(reading=reading, name="The gate itself", essential=True, progress="done")
    cell = next(scored_cells([scores])).key
    plans.add_reproduction(reading=reading, cell=cell, numbers="27.1 27.2")
    for row in (
        plans.add_hyperparameter(reading=reading, name="dropped"),
        plans.add_component(reading=reading, name="dropped"),
        plans.add_reproduction(reading=reading, cell=list(scored_cells([scores]))[1].key, numbers="28"),
    ):
        plans.change(row=row, removed=True)
    expect(f"{at}/pass/3/", "One learned number for each layer.", "warmup", "The gate itself", "loss 0.25")
    expect(f"{at}/plan.ipynb", "print(6 * 7)", "42 gates")
    expect(f"{at}/hyperparameters.yaml", "warmup", "4000")
    return figure, scores


def make_summary(viewer, reading, figure, scores):
    image = attach_image(scope=reading.scope, content=png())
    body = (
        "## Problem\n\nDeep networks forget, like an ocelot.\n\n$$y = g \\cdot x$$\n\n"
        f"![[exhibit:{figure.pk}]]\n\n![[results:{scores.pk}]]\n\n![A sketch](/attachments/{image.pk}/)\n"
    )
    summaries.set_template(library_id=viewer.library.pk, body="## Problem\n\n## The lab's own heading\n\n## Verdict\n")
    summaries.begin_summary(sheet=Sheet(viewer, reading))
    write(reading.scope, "summary.body", body + "\n## Verdict\n\nWorth rebuilding: yes.\n")
    summaries.set_verdict(reading=reading, verdict="in_part")
    summaries.set_dismissed(reading=reading, key="0123456789abcdef", dismissed=True)
    sizes = {"tokens": 8192, "heads": 16, "batch": 2, "layers": 6, "bytes_each": 2}
    summaries.set_use(reading=reading, code_url="https://example.org/code", bytes_needed=2**33, **sizes)
    summaries.set_use(reading=reading, bytes_available=2**34)
    summaries.finish_summary(sheet=Sheet(viewer, reading))
    passes.decide(reading=reading, number=3, decision="rebuilt")
    shown = ("like an ocelot", "Ungated", "The error falls, as corrected.")
    expect(f"/readings/{reading.pk}/summary/", *shown, f"/attachments/{image.pk}/")
    expect(f"/attachments/{image.pk}/", "PNG")
    expect(f"/scopes/{reading.pk}/export/page.html", *shown)
    expect(f"/scopes/{reading.pk}/export/latex.zip", "like an ocelot", "y = g \\cdot x")
    expect(f"/libraries/{viewer.library.pk}/summary-template/", "own heading", exported=False)
    expect("/export/markdown.zip", *shown, "says the marmot", "The walrus", "The zeppelin plan")
    expect("/export/data.json", "like an ocelot", "From a second tab.", "42 gates", "roe:layers")


def make_citations(viewer, reading, layers):
    paper = reading.paper
    matched, shortcuts, early, mistaken = paper.references.order_by("position")
    following.set_picked(reading=reading, prompt="background", work=matched.work, picked=True)
    following.set_known(reader=viewer.user, work=early.work, known=True)
    following.relate(reading=reading, kind="builds_on", target=layers)
    followed = follow(viewer=viewer, work=shortcuts.work, source=paper)
    citations.remove_reference(reference=mistaken)
    typed = {
        "title": "A Survey of Gates",
        "authors": ["John Doe"],
        "year": 2018,
        "venue": "",
        "arxiv_id": "",
        "doi": "",
    }
    survey = citations.write_reference(reference=Reference(paper=paper), details=typed)
    following.set_dismissed(reader=viewer.user, work=survey.work, dismissed=True)
    namesake = typed | {"title": "Guidelines for Counting", "authors": ["Example Standards Group"], "year": 2019}
    citations.undo_match(reference=citations.write_reference(reference=Reference(paper=paper), details=namesake))
    expect(f"/papers/{paper.pk}/references/", "A Survey of Gates", f"/papers/{followed.pk}/", f"/papers/{layers.pk}/")
    expect(f"/papers/{layers.pk}/citing/", TITLE)

    bare = typed_in(viewer.user, "A Title That Two Services Know", ["John Doe"])
    candidate = {"title": "A Title That a Service Knows", "authors": ["John Doe"], "year": 2020, "doi": "10.5555/known"}
    Lookup.objects.create(paper=bare, candidates=[asdict(Record(**candidate))], problem="arXiv did not answer.")
    expect(f"/papers/{bare.pk}/sections/", candidate["title"], exported=False)
    return bare


def make_merge_and_trash(viewer):
    owner = viewer.user
    kept = typed_in(owner, "Wide Layers, as Published", ["John Doe"], doi="10.5555/wide")
    merged = uploaded(viewer, paper_pdf("Wide Layers in a Preprint", ("John Doe",), references=()), tags=["wide"])
    first = make_reading(owner, kept, sentence="Width helps the pelican.")
    second = make_reading(owner, merged, sentence="Width helps the heron.")
    note = create_note(viewer=viewer, title="On width", body="See [[Wide Layers in a Preprint]] and [[Overview]].")
    rename_note(note=note, title="On width and depth")
    merge_papers(kept=kept, merged=merged)
    run_until_idle()
    passes.decide(reading=passes.start_reading(viewer=viewer, paper=kept), number=1, decision="enough")
    expect(f"/papers/{merged.pk}/", kept.title, exported=False)
    expect(f"/notes/{note.pk}/", "On width and depth", f"/papers/{kept.pk}/")
    expect(f"/readings/{first.pk}/pass/1/", "the pelican")
    expect(f"/readings/{second.pk}/pass/1/", "the heron")
    uploaded(viewer, typeset("#rect(width: 100%, height: 50%)"))  # Like a scan, it has no text.
    keep_apart(one=typed_in(owner, "Editorial", ["John Doe"]), other=typed_in(owner, "Editorial", ["John Doe"]))

    editing.set_trashed(paper=make_reading(owner, typed_in(owner, "A Discarded Paper")).paper, trashed=True)
    abandoned = make_reading(owner, typed_in(owner, "A Paper Read in Vain"), sentence="Nothing new.")
    summaries.begin_summary(sheet=Sheet(viewer, abandoned))
    summaries.set_use(reading=abandoned, no_code=True)
    abandoned.is_example = True
    abandoned.save(update_fields=["is_example"])
    passes.set_reading_trashed(reading=abandoned, trashed=True)
    sharing.set_trashed(scope=create_note(viewer=viewer, title="A discarded note", body="Old."), trashed=True)
    expect("/trash/", "A Discarded Paper", "A Paper Read in Vain", "A discarded note")


def make_teamwork(viewer, teammate, reading, layers):
    scope = reading.scope
    request_review(viewer=viewer, scope=scope, reviewer_ids=[teammate.user.pk])
    quoted = {"anchor": "answer.sentence", "quote": "the signal", "prefix": "keeps ", "suffix": " alive"}
    thread = commenting.start_thread(viewer=teammate, scope=scope, body="@owner Which signal?", **quoted)
    answer = commenting.reply(thread=thread, body="The gradient.", by=viewer.user)
    commenting.edit_comment(comment=answer, body="The gradient, mostly.", by=viewer.user)
    hasty = commenting.reply(thread=thread, body="Never mind.", by=viewer.user)
    commenting.set_withdrawn(comment=hasty, withdrawn=True, by=viewer.user)
    aside = commenting.start_thread(viewer=viewer, scope=scope, body="See here.", place=place(reading.paper, "Deep", 1))
    commenting.set_resolved(viewer=viewer, thread=aside, resolved=True)
    give_review(viewer=teammate, scope=scope, verdict="changes")
    expect(f"/reviews/{scope.pk}/", "Which signal?", "The gradient, mostly.")
    expect(f"/reviews/{scope.pk}/", "The gradient, mostly.", "like an ocelot", user="teammate")
    expect("/inbox/", "Rita Roe", "Which signal?", exported=False)

    theirs = make_reading(teammate.user, reading.paper, sentence="A teammate's view of the ibis.")
    expect(f"/papers/{reading.paper_id}/side-by-side/", "view of the ibis", "signal alive", exported=False)
    expect(f"/readings/{theirs.pk}/pass/1/", "view of the ibis", user="teammate")
    details = {"library": viewer.library, "organiser": viewer.user, "day": FAR_OFF.date(), "time": time(14, 30)}
    meeting = Meeting(**details, paper=layers, presenter=teammate.user, pass_number=2, hides_answers=True)
    save_meeting(viewer=viewer, meeting=meeting)
    save_meeting(viewer=viewer, meeting=Meeting(**details, paper=reading.paper, cancelled=True))
    minutes = begin_minutes(viewer=viewer, meeting=meeting)
    expect(f"/meetings/{meeting.pk}/", layers.title, "Rita Roe", exported=False)
    expect(f"/notes/{minutes.pk}/", "What we concluded", user="teammate")

    own = next(pk for pk in viewer.library_ids if pk != viewer.library.pk)
    diary = create_note(viewer=viewer, title="Outside the lab", body="A private lemur.", library_id=own)
    expect(f"/notes/{diary.pk}/", "A private lemur.", exported=False)
    return [f"/notes/{diary.pk}/", f"/notes/{viewer.library.scopes.get(title='Overview').pk}/"]


def leave_work_waiting(viewer, bare):
    """An upload at its preview, a search in the cache, and a queued job of every kind."""
    entry = b"@article{waiting, title={A Paper That Waited}, author={Doe, John}, year=2021}\n@article{broken, title="
    waiting = previewed(viewer, "waiting.bib", entry)
    expect(waiting.get_absolute_url(), "waiting.bib", exported=False)
    Upload.objects.create(library=viewer.library, user=viewer.user, name="bad.ris", state="failed", problem="No.")
    confirmed = previewed(viewer, "confirmed.md", b"Brought in by a queued job, with a narwhal.")
    hit = Record(title="A Hit That Was Cached", authors=("John Doe",), arxiv_id="2002.00002", year=2020)
    cache.set(searching._key("cached words"), searching.Search(done=True, hits=(hit,)), None)

    uploads.confirm(upload=confirmed)
    uploads.receive(viewer=viewer, file=ContentFile(b"Not yet read.", "unread.md"))
    DBTaskResult.objects.filter(task_path=uploads.discard.module_path).update(run_after=FAR_OFF)
    pdf = paper_pdf("A Paper Still to Be Extracted", ("Rita Roe",), references=())
    add_upload(viewer=viewer, content=io.BytesIO(pdf), name="queued.pdf", intent=Intent())
    due = {"state": "finding", "due_at": FAR_OFF, "attempts": 2, "wants_latest": True, "problem": "arXiv is busy."}
    typed_in(viewer.user, "A Paper That Waits for arXiv", ["John Doe"], arxiv_id="2003.00003", withdrawn=True, **due)
    jobs.fetch_next.enqueue()
    look_up_title.enqueue(str(bare.pk), 1)
    searching.search_arxiv.enqueue("other words")
    mail_notice.enqueue(Notice.objects.filter(user=viewer.user).first().pk)
    deliver.enqueue("invited@example.org", "An invitation", "Come and read.")
    expect("/search/?q=narwhal", "confirmed", exported=False)
    expect("/search/?q=extracted", "A Paper Still to Be Extracted", exported=False)
    return waiting


def write_export():
    threepass("export", "--format", "json", "--user", "owner", DATA.parent / "json", data=DATA)
    (HERE / "export.json.xz").write_bytes(lzma.compress((DATA.parent / "json").read_bytes()))


def write_files(expected):
    """The folder is packed while the database is open, so its last change is only in the log, as after a crash."""
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    Session.objects.update(expire_date=FAR_OFF)
    threepass("backup", HERE / "backup.zip", data=DATA)
    with tarfile.open(HERE / "data.tar.xz", "w:xz") as packed:
        packed.add(DATA, "data", filter=lambda member: member.replace(uid=0, gid=0, uname="", gname="", deep=False))
    (HERE / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    held = lzma.decompress((HERE / "data.tar.xz").read_bytes())
    assert not [folder for folder in (DATA.parent, ROOT, HERE) if bytes(folder) in held]


def main():
    os.chdir(ROOT)  # Else the commands would run the code of the current folder.
    threepass("migrate", data=DATA)
    viewer, teammate = make_team()
    layers = make_imports(viewer)
    reading = passes.start_reading(viewer=viewer, paper=make_main_paper(viewer))
    make_summary(viewer, reading, *make_passes(reading))
    bare = make_citations(viewer, reading, layers)
    make_merge_and_trash(viewer)
    private = make_teamwork(viewer, teammate, reading, layers)
    write_export()
    waiting = leave_work_waiting(viewer, bare)
    expect("/api/papers?search=marmot", TITLE, "thesis", user="token")
    expect(f"/api/texts/{reading.pk}/answer.sentence", "A gate keeps the signal alive.", user="token")
    (browser := Client()).force_login(viewer.user)
    write_files(
        {
            "password": PASSWORD,
            "token": TOKEN,
            "session": browser.session.session_key,
            "pages": pages,
            "hidden_from_teammate": private,
            "cached_search": {"path": "/add/hits/?words=cached+words", "shows": "A Hit That Was Cached"},
            "waiting_upload": {"path": waiting.get_absolute_url(), "brings": "A Paper That Waited"},
        }
    )
    shutil.rmtree(DATA.parent)


main()
