"""PostgreSQL and Hindsight for one machine, shared by every process on one TELLONCE_HOME."""
