"""Coq as a second checker, for statements about every table, prior and tree.

Read ``kinds`` (the evidence), ``building`` (compiles it, with ``programs`` and the ``cache``),
``theorems`` (asks Coq what was proved, and from what) and ``ties`` (holds running code against the
definitions). ``meanings`` shows a statement's definitions, from ``excerpts``, and ``literals``
writes values for Coq. ``facts`` states the kernel's facts in Coq, with ``printing``. ``library``
builds the theories for a user's own project.
"""
