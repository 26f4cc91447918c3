"""Pure computations over many documents. The store supplies their input."""
