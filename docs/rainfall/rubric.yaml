seed: 20260414

assignments:
  rainfall:
    criteria:
      read: 20
      totals: {points: 30, credit: share}
      wettest: 10
      rules.no_max: 5
      report: 25
      report.unseen: {points: 10, hidden: true}
      dry_spell: {points: 5, bonus: true}
