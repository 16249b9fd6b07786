"""Every route that the service answers. The handlers are in routes/, a file for each subject.

Most GET routes come from the table in views/table.py.
"""

from roundbook.service.api.routes import (
    audit,
    bridge,
    calendar,
    events,
    feed,
    files,
    links,
    live,
    mirror,
    operations,
    pages,
    presets,
    qr,
    reference,
    screens,
    simulator,
    tournaments,
    views,
)
from roundbook.service.api.routes import bin as bin_routes

API = {
    "Tournaments": [
        tournaments.list_tournaments,
        tournaments.create_tournament,
        tournaments.delete_tournament,
        tournaments.send_commands,
        bin_routes.list_bin,
        bin_routes.restore_from_bin,
        bin_routes.purge_from_bin,
    ],
    "Views": [*views.routes_under("Views"), events.read_events, calendar.read_calendar],
    "Bridge": [*views.routes_under("Bridge"), bridge.read_table],
    "Feed and clock": [
        *views.routes_under("Feed and clock"),
        feed.read_topic_by_name,
        feed.read_feed_schema,
    ],
    "Live scores": [*views.routes_under("Live scores"), live.change_live_score],
    "Screens": [
        screens.list_screens,
        screens.set_screen,
        screens.remove_screen,
        screens.screen_pulse,
        *views.routes_under("Screens"),
        screens.change_choices,
        screens.set_look,
        screens.read_logo,
        screens.set_logo,
        screens.remove_logo,
        screens.read_graphics,
    ],
    "Audit": [
        audit.explain_ranking,
        audit.explain_pairing,
        audit.find_moment,
        audit.read_difference,
        audit.read_ranks,
        audit.read_log,
        audit.read_timeline,
        audit.list_publications,
        audit.read_publication,
        audit.list_disputes,
        audit.preview_commands,
        audit.try_commands,
        audit.download_archive,
    ],
    "Files": [
        files.import_tournament,
        files.import_into_tournament,
        files.list_exports,
        files.export_file,
        files.export_warnings,
    ],
    "Rules": [presets.list_presets, presets.describe_preset, presets.try_rules, presets.describe_rules],
    "Simulator": [simulator.simulate_field, simulator.simulate_entrants],
    "Access": [
        links.me,
        links.list_links,
        links.make_link,
        links.make_overlay_link,
        links.change_overlay_link,
        links.change_link_delay,
        links.revoke_link,
        links.read_public_delay,
        links.change_public_delay,
        links.addresses,
        qr.draw_qr_codes,
    ],
    "Mirror": [
        mirror.read_mirror,
        mirror.set_mirror,
        mirror.stop_mirror,
        mirror.take_over,
        mirror.make_mirror_link,
        mirror.take_push,
        mirror.hand_over,
    ],
    "Reference": [reference.read_openapi, reference.read_reference],
}
"""The routes under /api/v1, by their heading in the reference. Every one passes `admit`."""

SITE = [operations.health, operations.health_for_reads, operations.liveness, operations.metrics, *pages.ROUTES]
"""The routes at the root. They check access for themselves, if they need to."""
