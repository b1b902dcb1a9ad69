"""What noise costs every learner: Kääriäinen's bound, in §2 of Hanneke (2007)."""
