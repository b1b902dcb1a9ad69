"""Claims, the prover, the gate, reports and table analysis."""
