"""Between the engine and its users: settings, results, and the sentences that describe them.

An analysis is a module with a `run`, or a few plain functions. Its helpers put the result into the
form that a view or a command shows.

| Subject       | Analyses                               | Helpers                            |
|---------------|----------------------------------------|------------------------------------|
| Opened files  | dataset, regions, logo                 |                                    |
| Finding       | discover, edit_motif, refine           | discovery_report, classic_report   |
| Known motifs  | scan, match, contrast                  | scan_report                        |
| Any sites     | histogram, threshold, whereabouts      | site_report, why                   |
| Motif models  | motif_models, dependence, score, trial | motif_score, messages, verdict     |
| HMMs          | build_hmm, hmm_search                  | trace                              |
| Any sequences | compare, align                         | track, repeats, pair_report        |

They all share `settings`, `wording`, `breakdown` and `warm_up`.
"""
