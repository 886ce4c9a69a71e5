"""What passes between the stages: Thread -> Report -> Evidence -> Diagnosis -> Plan."""
