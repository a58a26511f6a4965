"""All that can happen to a reading, for property tests."""

from hypothesis import strategies as st

from notes.passes.method import stages
from notes.passes.method.passes import CITE_MARKS, GOALS, PASSES

numbers = st.sampled_from(list(PASSES))
decisions = st.sampled_from([stages.Decide(n, each.key) for n, rules in PASSES.items() for each in rules.decisions])
readers_events = st.one_of(
    decisions,
    st.builds(stages.Decide, st.sampled_from([1, 2]), st.sampled_from(["go_on", "enough"])),
    st.builds(stages.Reopen, numbers),
    st.builds(stages.PutOff, st.booleans()),
    st.just(stages.Drop()),
    st.builds(stages.SetGoal, st.sampled_from(list(GOALS))),
    st.builds(stages.Mark, st.sampled_from(["", *CITE_MARKS])),
    st.builds(stages.Triage, st.sampled_from(list(CITE_MARKS))),
)
reads = st.builds(stages.Read, numbers, st.sampled_from([3, 15, 120, 4000]))
events = st.one_of(readers_events, reads, st.just(stages.BackgroundRead()))
