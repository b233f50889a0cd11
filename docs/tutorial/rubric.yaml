seed: 20260310

assignments:
  bounded-queue:
    criteria:
      queue.order: 30
      queue.full: 15
      queue.empty: 15
      queue.efficiency: 15
      shell.commands: 15
      shell.quit: 10
