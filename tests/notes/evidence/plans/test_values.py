import pytest
import yaml

from notes.evidence.plans.values import name_and_value, to_yaml, typed


@pytest.mark.parametrize(
    ("selected", "name", "value"),
    [
        ("ε = 10⁻⁹", "ε", "10⁻⁹"),
        ("and ϵ = 10−9. We varied", "ϵ", "10−9"),
        ("ϵ = 10 −9", "ϵ", "10 −9"),
        ("lr = 10^-3,", "lr", "10^-3"),
        ("a learning rate of 2.5 × 10⁻⁴ throughout", "learning rate", "2.5 × 10⁻⁴"),
        ("β1 = 0.9, β2 = 0.98", "β1", "0.9"),
        ("(h=8,d=64)", "h", "8"),
        ("β = (0.9, 0.999)", "β", "(0.9, 0.999)"),
        ("widths of 64, 128 and 256.", "widths", "64, 128 and 256"),
        ("N = 6, 8 heads each", "N", "6"),
        ("scale = 1/√d", "scale", "1/√d"),
        ("crops of 224 × 224 pixels", "crops", "224 × 224"),
        ("p = .5", "p", ".5"),
        ("a vocabulary of 32 000 words", "vocabulary", "32 000"),
        ("warm-up of 1.5 million steps", "warm-up", "1.5 million"),
        ("ResNet-50 depth of 50", "ResNet-50 depth", "50"),
        ("Adam [17] with momentum 0.9", "Adam [17] with momentum", "0.9"),
        ("a 3-layer network", "network", "3-layer"),
    ],
)
def test_a_value_is_taken_whole(selected, name, value):
    assert name_and_value(selected) == (name, value)


@pytest.mark.parametrize(
    ("value", "number"),
    [
        *(("8", 8), ("−0.7", -0.7), ("3e-4", 0.0003), ("0.10", 0.1), ("1.0", 1.0), ("25,000", 25000), ("4 096", 4096)),
        *(("10⁻⁹", 1e-9), ("10−9", 1e-9), ("2.5 × 10−14", 2.5e-14), (r"$3\cdot10^{-4}$", 3e-4), ("10^6", 10**6)),
    ],
)
def test_a_plain_number_leaves_as_one(value, number):
    loaded = yaml.safe_load(to_yaml({"x": typed(value)}))["x"]
    assert (loaded, type(loaded)) == (number, type(number))


@pytest.mark.parametrize("value", ["64,128,256", "128,256", "0,001", "3.10", "008", "1:30", "10-20", "10−20", "1e999"])
def test_what_could_be_read_in_two_ways_leaves_as_typed(value):
    assert yaml.safe_load(to_yaml({"x": typed(value)})) == {"x": value}
