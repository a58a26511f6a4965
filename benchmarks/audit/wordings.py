"""How authors state their numbers. A star marks the number that a fault may be planted in.

`a` is the paper's score and `b` a baseline's, each with its unit. `gain` is their difference as a bare number, and
`relative` that difference as a percentage of `b`. A wording that names no baseline means the best one.
"""

SCORES = (
    "<own> achieves <*a> <metric> on <data>.",
    "On <data>, our method reaches <an metric> of <*a>.",
    "Evaluated on <data>, <own> delivers <an metric> of <*a>, the best so far.",
    "As <table> shows, <own> obtains <*a> <metric> on <data>, compared with <b> for <base>.",
    "On <data>, <base> reaches <an metric> of <*b>, whereas <own> reaches <a>.",
    "The <metric> of <own> on <data> stands at <*a>, while <base> stops at <b>.",
    "Our model sets a new state of the art on <data>, with <an metric> of <*a>.",
    "<own> <moves> the <metric> on <data> from <b> to <*a>.",
    "With <*a> <metric> on <data>, <own> ranks first among the methods in <table>.",
    "<own> is ahead of <base> on <data> (<*a> vs.\\ <b> <metric>).",
    "The proposed approach yielded <an metric> of <*a> on <data> (<table>).",
    "On <data> we measure <*a> <metric> for <own> and <b> for <base>.",
    "We obtain <*a> <metric> on <data> without any extra data.",
    "The strongest competitor on <data> is <base>, which scores <*b> in <metric>.",
    "Switching from <base> to <own> takes the <metric> on <data> from <*b> to <a>.",
    "On <data>, the <metric> was <*a> for <own> and <b> for <base>.",
    "Despite its simplicity, <own> attains <*a> <metric> on <data>, surpassing <base> (<b>).",
    "<own> performs best on <data> (<metric>: <*a>), followed by <base> (<metric>: <b>).",
    "Turning to <data>, we see the same trend. Here <own> achieves <an metric> of <*a>.",
    "Experiments on <data> show that <own>, trained from scratch, gets <*a> in terms of <metric>.",
    "<An metric> of <*a> is reached by our full system on <data>.",
)
PAIRS = (
    "<own> achieves <a> and <*a2> <metric> on <data> and <data2>, respectively.",
    "Our method reaches <an metric> of <*a> on <data> and <a2> on <data2>.",
    "On <data> and <data2>, the <metric> of <own> is <a> and <*a2>, respectively.",
    "In <metric>, <own> scores <*a>/<a2> on <data>/<data2>.",
    "<own> generalises well, with <a> <metric> on <data> and <*a2> on <data2>.",
    "We report the best <metric> to date on both <data> (<*a>) and <data2> (<a2>).",
)
GAINS = (
    "<own> outperforms <base> by <*gain><points> in <metric> on <data>.",
    "On <data>, our method improves on the best baseline by <*gain><unit> <metric>.",
    "On <data>, the margin of <own> over <base> in <metric> is <*gain><points>.",
    "Compared with <base>, <own> <moves> the <metric> on <data> by <*gain><points>.",
    "<own> gives a relative improvement of <*relative>\\% in <metric> over <base> on <data>.",
    "Relative to <base>, the <metric> on <data> is <*relative>\\% <better> with <own>.",
    "On <data>, <own> reaches <a> <metric>, <*gain><points> <better> than <base>.",
    "We observe a gain of <*gain><points> in <metric> over the previous state of the art on <data>.",
    "<own> beats the runner-up on <data> by a clear <*gain><points> of <metric>.",
    "<own> achieves <a> <metric> on <data> (<sign><*gain> over <base>).",
    "On <data>, <own> <moves> the <metric> by <*relative>\\% compared to <base> (<table>).",
    "Replacing <base> with <own> brings a <*gain><unit> improvement in <metric> on <data>.",
    "Our approach surpasses <base> on <data> by an absolute <*gain><unit> in <metric>.",
    "The <metric> on <data> goes from <b> to <a>, an improvement of <*gain><points>.",
    "<base> trails our model by <*gain><points> in <metric> on <data>.",
    "<table> shows that <own> exceeds the second-best method by <*gain><points> in <metric> on <data>.",
    "Against <base>, we gain <*gain><points> in <metric> on <data>.",
    "On <data>, <own> leads <base> in <metric> by a margin of <*gain><points> (<a> against <b>).",
)
PAIRED_GAINS = (
    "<own> outperforms <base> by <gain> and <*gain2><points> in <metric> on <data> and <data2>, respectively.",
    "Over <base>, our method improves <metric> by <*gain><points> on <data> and by <gain2><points> on <data2>.",
    "The gains in <metric> over <base> are <*gain><points> on <data> and <gain2><points> on <data2>.",
)
SPEEDS = (
    "<own> is <*times>$\\times$ faster than <base> on <data>.",
    "On <data>, our method gives a <*times>$\\times$ speedup over <base>.",
    "Inference with <own> on <data> runs <*times> times as fast as with <base>.",
    "<own> cuts the latency of <base> on <data> by <*relative>\\%.",
    "Compared with <base>, <own> reduces inference time on <data> by a factor of <*times>.",
    "On <data>, <own> needs <*relative>\\% less time per example than <base>.",
)
# True, or about something that no table gives. `near` is close to the table's score, and `under` just below the gain.
TRAPS = (
    "<own> outperforms <base> by more than <under><points> in <metric> on <data>.",
    "On <data>, <own> reaches about <rounded> <metric>.",
    "<own> is at least <under><points> ahead of every baseline in <metric> on <data>.",
    "Trained on a tenth of the labels, <own> still reaches <near> <metric> on <data>.",
    "On a held-out part of the training data of <set>, <own> reaches <an metric> of <near>.",
    "When half of the inputs are corrupted, the <metric> of <own> on <data> becomes <near>.",
    "An ensemble of five <own> models reaches <beyond> <metric> on <data>, which we leave out of the table.",
    "In preliminary runs with a shorter schedule, <base> obtained <near> <metric> on <data>.",
    "An oracle that picks the best output would reach <beyond> <metric> on <data>.",
    "Across seeds, the <metric> of <own> on <data> varies by less than <under><points>.",
    "We train <own> on <set> for 90 epochs with a weight decay of 0.05, holding out 12.5\\% of the examples.",
    "<own> improves the <metric> on <data> by over <under><points>, and adds only 1.7\\% to the memory in use.",
    "Human raters reach <an metric> of <beyond> on <data>, so <own> leaves room for progress.",
    "Without pre-training, the <metric> of <own> on <data> is only <near>.",
    "We stop training once the <metric> on <data> passes <near>.",
)
ABLATIONS = (
    "Removing the <part> worsens the <metric> on <data> by <*gain><points> (<table>).",
    "<table> shows that without the <part>, the <metric> on <data> is <b> instead of <a>.",
    "The <part> accounts for <*gain><points> of <metric> on <data>, as <table> shows.",
)
FILLERS = (
    "Most systems for <task> treat every input alike, although some inputs are far harder than others.",
    "Earlier work has tried larger models [3], longer schedules [7, 12] and richer augmentation [15].",
    "These remedies are costly, and their benefit fades once the data shift away from the training set.",
    "We take another route, and let the model decide how much of its memory each input may use.",
    "A light gate reads the features of each layer and passes on only those that it finds useful.",
    "The memory holds 256 slots, and is updated with a momentum of 0.99 after every step.",
    "Both parts are trained together with the usual loss, so that no further labels are needed.",
    "The design adds little code to an existing pipeline, and leaves its interface as it was.",
    "We found that a warm-up of 500 steps keeps the gate from closing too early.",
    "It remains open whether the same holds for inputs that are much longer than ours.",
    "Section 3 gives the details, and relates them to older ideas about conditional computation.",
    "All models use a batch size of 128 and a learning rate of 0.001, which decays along a cosine.",
)
