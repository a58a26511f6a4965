from django.urls import path

from notes.desk import dashboard, decisions, graph_cards, note, note_choices, paper, reading_desk, trash, triage

app_name = "desk"

urlpatterns = [
    path("", dashboard.dashboard, name="dashboard"),
    path("shelf/", dashboard.refreshed, name="shelf"),
    path("bulk/", dashboard.bulk, name="bulk"),
    path("triage/", triage.begin, name="triage"),
    path("triage/ticked/", triage.begin_with_ticked, name="triage_ticked"),
    path("triage/<uuid:pile_id>/", triage.end, name="pile"),
    path("triage/<uuid:pile_id>/<int:position>/", triage.paper, name="pile_paper"),
    path("trash/", trash.trash, name="trash"),
    path("graph/card/", graph_cards.card, name="graph_card"),
    path("notes/<uuid:note_id>/", note.note, name="note"),
    path("papers/<uuid:paper_id>/", paper.paper_page, name="paper"),
    path("papers/<uuid:paper_id>/sections/", paper.paper_sections, name="paper_sections"),
    path("papers/<uuid:paper_id>/preview/", paper.paper_preview, name="paper_preview"),
    path("papers/<uuid:paper_id>/read/", reading_desk.read, name="read"),
    path("readings/<uuid:reading_id>/", paper.reading_page, name="reading"),
    path("readings/<uuid:reading_id>/sections/", paper.reading_sections, name="reading_sections"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/", reading_desk.desk, name="pass"),
    path("readings/<uuid:reading_id>/summary/write/", reading_desk.summary, name="summary"),
    path("readings/<uuid:reading_id>/notes/", reading_desk.notes, name="notes"),
    path("readings/<uuid:reading_id>/notes/<uuid:note_id>/", reading_desk.notes, name="notes"),
    path("readings/<uuid:reading_id>/note-choices/", note_choices.choices, name="note_choices"),
    path("readings/<uuid:reading_id>/tables/<uuid:table_id>/", reading_desk.table, name="table"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/pane/", reading_desk.pane, name="pane"),
    path("readings/<uuid:reading_id>/pass/<pass:number>/decision/", decisions.bar, name="decision"),
]
