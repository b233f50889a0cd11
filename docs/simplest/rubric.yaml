assignments:
  median:
    criteria:
      median: 10
