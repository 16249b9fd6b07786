import pickle
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from roundbook.domain.model.messages import Event, Note, Recorded, Stamp
from roundbook.domain.model.refusal import Malformed
from roundbook.service.store import chain, codec
from roundbook.service.store.chain import Broken
from tests.support.playing import Play
from tests.support.writing import verified

UUID = "0b0e7a52-54cd-4d0c-a1c5-3f1f0b1c9e11"


@pytest.fixture(scope="module")
def history():
    play = Play(entrants=0)
    for entrant, name in [("ana", "Müller, Zoë"), ("bo", "李娜"), ("cy", "O'Neil"), ("di", '<b>"A&B"</b>')]:
        play.do("enter", entrant=entrant, name=name)
    play.pair()
    play.results("1-0", "0-1")
    play.do("correct_result", match="1.1", result="1/2-1/2", reason="Misread the sheet")
    return play.history


@pytest.fixture(scope="module")
def records(history):
    return codec.seal(UUID, history.recorded)


def fault(records, uuid=UUID):
    with pytest.raises(Broken) as caught:
        verified(uuid, records)
    return caught.value.position


def test_sealed_events_read_back_as_they_were(history, records):
    assert verified(UUID, records) == history.recorded


def test_no_body_holds_a_name_a_chosen_id_or_free_text(records):
    bodies, details = "".join(each.body for each in records), "".join(each.details for each in records)

    for personal in ("Zoë", "李娜", '"ana"', "Misread", "Organiser"):
        assert personal in details
        assert personal not in bodies


def test_equal_events_have_unequal_envelopes(history, records):
    again = codec.seal(UUID, history.recorded)

    assert chain.envelope(again[-2]).body_digest != chain.envelope(records[-2]).body_digest
    assert again[-2].details_digest != records[-2].details_digest


@pytest.mark.parametrize("field", chain.Sealed.__struct_fields__)
def test_a_change_to_any_field_of_any_record_is_found_at_its_position(records, field):
    for index, record in enumerate(records):
        old = getattr(record, field)
        changed = replace(record, **{field: old + (1 if isinstance(old, int) else " ")})

        assert fault([*records[:index], changed, *records[index + 1 :]]) == index + 1


@given(st.data())
def test_a_dropped_or_swapped_record_is_found(records, data):
    first = data.draw(st.integers(0, len(records) - 2))
    second = data.draw(st.integers(first + 1, len(records) - 1))
    swapped = list(records)
    swapped[first], swapped[second] = swapped[second], swapped[first]

    assert fault(swapped) == first + 1
    assert fault(records[:first] + records[first + 1 :]) == first + 1


def test_a_log_does_not_verify_as_another_tournament(records):
    assert fault(records, UUID.replace("0", "1")) == 1


def test_details_missing_without_an_erasure_are_tampering(records):
    assert fault([*records[:2], chain.without_details(records[2]), *records[3:]]) == 3


def test_time_may_not_run_backwards(history):
    *rest, last = history.recorded

    assert fault(codec.seal(UUID, [*rest, replace(last, stamp=replace(last.stamp, time=5))])) == len(rest) + 1


def test_a_receipt_exposes_a_log_that_was_cut_short_or_sealed_again(history, records):
    receipt = chain.receipt(records[6])
    resealed = records[:4] + codec.seal(UUID, history.recorded[4:], records[3].hash)
    verified(UUID, resealed)

    assert chain.check_receipt(records, f" {receipt.upper()}\n") == 7
    with pytest.raises(Broken, match="cut short"):
        chain.check_receipt(records[:6], receipt)
    with pytest.raises(Broken, match="rewritten"):
        chain.check_receipt(resealed, receipt)


@pytest.mark.parametrize("text", ["", "7", "7-abc", "0-" + "a" * 24, "7-" + "g" * 24])
def test_a_receipt_needs_a_position_and_96_bits(records, text):
    with pytest.raises(Malformed, match="A receipt is"):
        chain.check_receipt(records, text)


def test_a_fault_can_be_sent_back_from_a_worker():
    assert pickle.loads(pickle.dumps(Broken(3, "it is wrong"))).position == 3


class FinedOnce(Event, frozen=True, tag="fined"):
    halves: int
    details: str | None = None


class FinedNow(Event, frozen=True, tag="fined"):
    version: ClassVar[int] = 3
    hundredths: int = 0
    details: Note | None = None

    @classmethod
    def upgrade(cls, version, fields):
        if version == 1:
            return fields | {"hundredths": fields["halves"] * 50}
        return fields | {"details": {"text": fields["details"]}} if "details" in fields else fields


@pytest.mark.parametrize(("then", "now"), [(None, None), ("Late", Note("Late"))])
def test_an_old_event_is_upgraded_a_version_at_a_time_and_keeps_its_hash(then, now):
    stamp = Stamp(1, 0, "a", "Ann")
    old = codec.Codec([FinedOnce]).seal(UUID, [Recorded(stamp, FinedOnce(3, then))])

    assert codec.Codec([FinedNow]).unseal(old) == [Recorded(stamp, FinedNow(150, now))]
    chain.check(UUID, old)


def test_an_event_from_a_newer_release_is_refused_by_name():
    new = codec.Codec([FinedNow]).seal(UUID, [Recorded(Stamp(1, 0, "a"), FinedNow(150))])

    for reader in (codec.Codec([FinedOnce]).unseal, codec.unseal):
        with pytest.raises(Broken, match="'fined' comes from a newer release"):
            reader(new)
