// Every measured number comes from build.py.
#let given = json(bytes(sys.inputs.given))
#let title = "How the Softmax Saturates When Attention Is Not Scaled"
#let fixed(value, digits) = {
  let scaled = str(int(calc.round(value * calc.pow(10, digits))))
  let padded = "0" * calc.max(0, digits + 1 - scaled.len()) + scaled
  padded.slice(0, -digits) + "." + padded.slice(-digits)
}
#let result(scaling, d, measure) = given.results.at(scaling).at(str(d)).at(measure)
#let mean(scaling, d, measure, digits: 2) = fixed(result(scaling, d, measure).first(), digits)
#let cells(scaling) = range(3).map(measure => result(scaling, 512, measure).map(value => fixed(value, 4)).join(" ± "))

#set document(title: title, author: "The threepass project", date: none)
#set page(paper: "a4", margin: (x: 3.2cm, y: 2.8cm), numbering: "1")
#set text(11pt, lang: "en", region: "gb")
#set par(justify: true)
#set heading(numbering: "1")
#set math.equation(numbering: "(1)")
#show heading: set text(13pt)
#show heading: set block(above: 1.6em, below: 0.9em)
#show figure: set block(spacing: 2.2em)
#show figure.caption: set text(10pt)
#show figure.where(kind: table): set figure.caption(position: top)
#let source(n) = link(label("source-" + str(n)))[\[#n\]]

#align(center)[
  #set par(justify: false)
  #block(width: 11cm, text(17pt, weight: "bold", title))

  #text(12pt)[The threepass project]

  #text(9pt, style: "italic")[
    A model-written practice paper. It has not been peer reviewed; a script computed its numbers.
  ]
]

#heading(numbering: none)[Abstract]
Dot-product attention divides its scores by the square root of the key dimension before the softmax. We measure what
that one division does to random queries and keys. Without it, at 512 dimensions, a single key out of #given.keys takes
#mean("none", 512, 0) of the weight on average, and the softmax passes back little gradient. With it, the largest weight
stays near #mean("root", 512, 0) at every dimension that we tried. Dividing by the dimension itself goes too far, and
makes the weights almost uniform. The experiment needs no training and runs in seconds.

= Introduction
Attention lets a network choose which parts of its input to read #source(1). A query is compared with each key, and a
softmax turns the scores into weights that sum to one. The cheapest score is the dot product #source(2). The Transformer
#source(3) divides it by $sqrt(d)$, where $d$ is the length of the vectors, and its authors suspect that large scores
would otherwise leave the softmax with very small gradients.

That argument is easy to repeat and just as easy to check. We make two contributions. First, we measure how fast the
softmax saturates as $d$ grows. Second, we compare the square root with the two obvious alternatives: no scaling at
all, and division by $d$.

= Method
Given a query $q$ and keys $k_1, ..., k_n$, each of length $d$, the weight of key $i$ is
$ p_i = exp(s_i) / (sum_j exp(s_j)), quad s_i = (q dot k_i) / d^alpha. $ <weights>
We try $alpha = 0$ (unscaled), $alpha = 1\/2$ (the square root) and $alpha = 1$ (linear) in @weights. If all components
are independent, with mean 0 and variance 1, then $q dot k_i$ has variance $d$. Only the square root gives the scores a
variance of 1 whatever the dimension.

We draw every component from a standard normal distribution. One run has #given.queries queries, each with
#given.keys keys of its own, and all three scalings see the same vectors. We record three measures. The _largest weight_
is $max_i p_i$, averaged over the queries. The _entropy_ of the weights, also averaged, is 5 bits when they are uniform
and 0 when one key takes everything. The _gradient_ is the median Frobenius norm of the softmax's Jacobian,
$ J = "diag"(p) - p p^top, $
through which any gradient must pass on its way back to the scores. We repeat each run with #given.seeds seeds, and
report the mean and the standard deviation over seeds.

= Results
@growth shows the largest weight as the dimension grows from 4 to 512. Unscaled, it climbs from #mean("none", 4, 0) to
#mean("none", 512, 0). With the square root it stays near #mean("root", 512, 0) throughout.

#let plot = {
  set text(9pt)
  let (left-edge, top-edge, wide, high) = (42pt, 6pt, 240pt, 140pt)
  let x(step) = left-edge + wide * step / (given.dimensions.len() - 1)
  let y(value) = top-edge + high * (1 - value)
  let put(dx, dy, body) = place(top + left, dx: dx, dy: dy, body)
  box(width: 350pt, height: 178pt, {
    for tick in range(5) {
      put(left-edge, y(tick / 4), line(length: wide, stroke: 0.4pt + luma(if tick == 0 { 0 } else { 205 })))
      put(18pt, y(tick / 4) - 3pt, fixed(tick / 4, 2))
    }
    for (step, d) in given.dimensions.enumerate() { put(x(step) - 15pt, y(0) + 6pt, box(width: 30pt, align(center, str(d)))) }
    put(left-edge, y(0) + 21pt, box(width: wide, align(center)[Dimension _d_ (log scale)]))
    put(0pt, 46pt, rotate(-90deg, reflow: true)[Largest weight])
    for (scaling, name, colour) in (
      ("none", "Unscaled", rgb("#b5431f")), ("root", "Square root", rgb("#1f5fa8")), ("full", "Linear", rgb("#555555")),
    ) {
      let points = given.dimensions.enumerate().map(((step, d)) => (x(step), y(result(scaling, d, 0).first())))
      put(0pt, 0pt, curve(stroke: 1.2pt + colour, curve.move(points.first()), ..points.slice(1).map(curve.line)))
      for ((px, py), d) in points.zip(given.dimensions) {
        let spread = high * result(scaling, d, 0).last()
        put(px, py - spread, line(angle: 90deg, length: 2 * spread, stroke: 2.5pt + colour))
        put(px - 1.6pt, py - 1.6pt, circle(radius: 1.6pt, fill: colour))
      }
      put(points.last().first() + 8pt, points.last().last() - 3pt, text(colour, name))
    }
  })
}
#figure(plot, caption: [
  The largest of #given.keys attention weights, against the dimension. Points are means over #given.seeds seeds. Bars
  span one standard deviation either way, and most are smaller than their points.
]) <growth>

@measures gives all three measures at the largest dimension. The square root keeps #mean("root", 512, 1) of the 5 bits of
entropy, where the unscaled scores keep #mean("none", 512, 1). Its gradient is #mean("root", 512, 2, digits: 3), against
#mean("none", 512, 2, digits: 3). Linear scaling has the highest entropy, but its largest weight is hardly above
$1\/#given.keys$: it tells the keys apart very little.

#figure(
  table(
    columns: 4, stroke: none, align: (left, center, center, center), inset: (x: 11pt, y: 4.5pt),
    table.hline(), [Scaling], [Largest weight ↓], [Entropy ↑], [Gradient ↑], table.hline(stroke: 0.5pt),
    [Unscaled], ..cells("none"), [Linear], ..cells("full"), [Square root], ..cells("root"), table.hline(),
  ),
  caption: [The softmax at 512 dimensions, as μ ± σ over #given.seeds seeds. Arrows point away from saturation.],
) <measures>

We suspect that the small gradient is why unscaled attention would learn slowly, since a query that starts on the wrong
key gets little signal to leave it. We did not train a network, so our results do not show this.

= Limitations
Our vectors are random and independent, which describes a network at best before its first update. Trained queries and
keys are correlated, and their lengths change. We tried one number of keys and one distribution.

The gradient that we report is that of the weights with respect to the scores. The gradient that reaches the query is
also multiplied by the keys and by the scale, which favours the unscaled scores, and an optimiser such as Adam
#source(4) rescales it again. Finally, less saturation is not always better: by two of our three measures the winner is
linear scaling, which barely attends to anything.

= Conclusion
Without scaling, the softmax over random dot products saturates steadily as the dimension grows. Dividing by $sqrt(d)$
removes that dependence, and dividing by $d$ flattens the weights instead. Normalising the queries and keys, for
instance with layer normalization #source(5), may keep the scores in range during training too. Future work could repeat
these measurements on a network as it learns.

#heading(numbering: none)[References]
#set text(10pt)
#enum(numbering: "[1]", spacing: 0.9em, ..(
  [Dzmitry Bahdanau, Kyunghyun Cho, and Yoshua Bengio. Neural machine translation by jointly learning to align and
    translate. arXiv:1409.0473, 2014.],
  [Minh-Thang Luong, Hieu Pham, and Christopher D. Manning. Effective approaches to attention-based neural machine
    translation. arXiv:1508.04025, 2015.],
  [Ashish Vaswani, Noam Shazeer, Niki Parmar, Jakob Uszkoreit, Llion Jones, Aidan N. Gomez, Łukasz Kaiser, and Illia
    Polosukhin. Attention is all you need. arXiv:1706.03762, 2017.],
  [Diederik P. Kingma and Jimmy Ba. Adam: A method for stochastic optimization. arXiv:1412.6980, 2014.],
  [Jimmy Lei Ba, Jamie Ryan Kiros, and Geoffrey E. Hinton. Layer normalization. arXiv:1607.06450, 2016.],
).enumerate(start: 1).map(((n, entry)) => [#entry#metadata(n)#label("source-" + str(n))]))
