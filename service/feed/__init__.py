"""The live feed: each message is encoded, framed and compressed once, then written to every socket that wants it.

`views` computes each view once for a position and an audience, for GET and the feed alike. Here, a *room* holds one
audience's sockets, grouped by their topics. Each message is encoded, compressed and framed once, and a group's
messages reach each socket in one write. The players whose match an event was about are served first and at once.
Walls and overlays come next, and everyone else's phones last. Each of these *lanes* rests in proportion to the time it
took, which is what coalesces a burst. The room gives way to other work every 128 sockets, for longer while a command is
being committed, and a slow ranking is made on a thread.
"""
