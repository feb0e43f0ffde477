"""Where the vault meets the pipeline: enrolment, challenges, the voiceprint cache, export and import."""
