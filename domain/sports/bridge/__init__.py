"""Duplicate bridge: pairs, teams of four and big teams."""

from roundbook.domain.model.rules import Parts
from roundbook.domain.sports.bridge.commands import as_it_goes, entries, given, lines, records, reports, rulings, slips
from roundbook.domain.sports.bridge.commands.handicaps import HandicapsSet, SetHandicaps
from roundbook.domain.sports.bridge.criteria import CRITERIA
from roundbook.domain.sports.bridge.pairs.pairings import Given, Howell, LoadedMovement, Mitchell, Practice
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.presets import PRESETS
from roundbook.domain.sports.bridge.teams.big import BigTeams, BigTeamSchedule
from roundbook.domain.sports.bridge.teams.carry_over import CarriedOver, SetCarryOver
from roundbook.domain.sports.bridge.teams.conceding import Concede, Conceded
from roundbook.domain.sports.bridge.teams.half_time import HalfTimeRecorded
from roundbook.domain.sports.bridge.teams.head_to_head import HeadToHead
from roundbook.domain.sports.bridge.teams.knockout import KnockoutTeams
from roundbook.domain.sports.bridge.teams.sport import Teams

PARTS = Parts(
    sports=(Teams, BigTeams, Pairs, KnockoutTeams),
    pairings=(HeadToHead, BigTeamSchedule, Howell, Mitchell, LoadedMovement, Practice, Given),
    criteria=CRITERIA,
    presets=PRESETS,
    commands=(
        *(lines.RecordBoard, lines.CorrectBoard, lines.ClearBoard, lines.MarkNotPlayed),
        *(rulings.FoulBoard, rulings.AdjustMatch, rulings.StateVictoryPoints),
        *(reports.ReportBoard, slips.TurnTable, slips.MoveBoard),
        *(records.SetLineUp, records.RecordDeal),
        *(entries.EnterBigTeam, entries.LoadBigTeams, entries.AddTable, given.SeatRound),
        *(SetCarryOver, Concede),
        *(as_it_goes.SeatMatch, as_it_goes.HoldBoards, SetHandicaps),
    ),
    events=(
        *(lines.BoardRecorded, lines.BoardCorrected, lines.BoardCleared),
        *(rulings.BoardFouled, rulings.MatchAdjusted, rulings.VictoryPointsStated),
        *(reports.BoardReported, slips.TableTurned, HalfTimeRecorded),
        *(records.LineUpSet, records.DealRecorded, entries.FoursNamed),
        *(CarriedOver, Conceded),
        *(as_it_goes.MatchReseated, as_it_goes.BoardsHeld, HandicapsSet),
    ),
)
