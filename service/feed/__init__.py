"""The live feed: each message is encoded, framed and compressed once, then written to every socket that wants it.

`views` computes each view once for a position and an audience, for GET and the feed alike. Here, a *room* holds one
audience's sockets, grouped by their topics. Each message is encoded, compressed and framed once, and a group's
messages reach each socket in one write. The largest groups go first, and the room gives way to other work every 128
sockets, for longer while a command is being committed. A large field is ranked on a thread, so that results are taken
meanwhile. A room spends at most about a seventh of its time computing views, unless that would mean resting for over
half a second. That rest is what coalesces a burst.
"""
