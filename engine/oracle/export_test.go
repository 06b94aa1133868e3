package oracle

const SampleTicks = sampleTicks
