"""The festival's entrants. All are invented."""

import random
from collections.abc import Iterator

from roundbook.domain.commands.entries import Enter

_PLAYERS = [
    "Ana Lindqvist",
    "Mateo Quiroga",
    "Priya Raman",
    "Jonas Feldt",
    "Amara Okonkwo",
    "Tomáš Vrba",
    "Zoë Müller",
    "Chen Yuxin",
    "Niamh O'Rourke",
    "Idris Kamara",
    "Sofía Beltrán",
    "Henrik Åkesson",
    "Leila Haddad",
    "Kenji Morita",
    "Marta Zielińska",
    "Oskar Brandt",
    "Noor Rahimi",
    "Luca Ferrante",
    "Ingrid Solheim",
    "Dmytro Koval",
    "Élodie Marchand",
    "Rafael Teixeira",
    "Aylin Demir",
    "Callum Reid",
    "Nguyễn Thu Hà",
    "Pieter de Waal",
    "Eleni Markou",
    "Arjun Mehta",
    "Freya Thorsen",
    "Bence Farkas",
    "Hana Sato",
    "Samuel Adeyemi",
]
_CLUBS = ("Northgate", "Harbour", "Old Town", "Riverside", "University", "Westfield")
_TEAMS = (
    "Harbour Lights",
    "Northgate Aces",
    "Queen's Gambit",
    "The Finessers",
    "Old Town Trumps",
    "Riverside Four",
    "Slam Seekers",
    "Double Dummies",
)


def players(count: int, chance: random.Random) -> Iterator[Enter]:
    """A field in order of strength."""
    ratings = sorted((chance.randrange(1450, 2350) for _ in range(count)), reverse=True)
    for name, rating in zip(chance.sample(_PLAYERS, count), ratings, strict=True):
        yield Enter(name=name, rating=rating, club=chance.choice(_CLUBS))


def teams(count: int, chance: random.Random) -> Iterator[Enter]:
    return (Enter(name=name) for name in chance.sample(_TEAMS, count))
