from contextlib import suppress
from pathlib import Path

import pytest

from tests.fuzz.readers import READERS, seeds
from turnpost.audit.resource_limits import within_limits
from turnpost.core.errors import Refusal

FINDINGS = Path(__file__).with_name("findings")
# Each input that once broke a reader, with what that reader now makes of it.
EXPECTED = {"event_files-a-million-dice": "Expected `int` <= 99"}


def test_each_finding_has_its_expected_result():
    assert {path.name for path in FINDINGS.iterdir()} == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_an_input_that_once_broke_a_reader(name):
    with within_limits(name, seconds=60):
        assert EXPECTED[name] in READERS[name.partition("-")[0]]((FINDINGS / name).read_bytes())


@pytest.mark.parametrize("name", READERS)
def test_the_fuzzer_starts_from_inputs_that_are_read(name):
    inputs, read = seeds(READERS[name])[:30], 0
    for raw in inputs:
        with suppress(Refusal):
            READERS[name](raw)
            read += 1
    assert read >= len(inputs) * 0.9
