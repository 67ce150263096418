/* The C interface of libriposte: the battle engine, with JSON text in and out.
 *
 * Text is UTF-8 and ends with a NUL. Each function that can fail returns a status and sets its last argument, `out`,
 * to new JSON text: its answer, or {"reason", "errors": [{"pointer", "detail"}]}. Free that with riposte_free_text.
 * `out` may be NULL if the text is not wanted, and `*out` is NULL only when memory ran out.
 *
 * Rules may be shared between threads. A battle may be used by one thread at a time, even to read it.
 * The library keeps no pointer to the caller's text, has no global state, and lets no exception out. */
#ifndef RIPOSTE_H
#define RIPOSTE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C */
#include <stdint.h>

/* The Windows DLL and the WebAssembly module export these by a list, which CMake reads from this file. */
#if defined(__GNUC__) && !defined(_WIN32)
#define RIPOSTE_API __attribute__((visibility("default")))
#else
#define RIPOSTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct riposte_rules riposte_rules;
typedef struct riposte_battle riposte_battle;

typedef enum riposte_status {
  RIPOSTE_OK = 0,
  /* Text that is not JSON, or JSON that is wrong. */
  RIPOSTE_BAD_INPUT = 1,
  /* A command that the rules do not allow. Nothing has changed. */
  RIPOSTE_ILLEGAL = 2,
  /* A command for a turn that is not open, or for a battle that is over. Nothing has changed. */
  RIPOSTE_STALE = 3,
  /* A NULL argument, or a call that needs a finished battle. */
  RIPOSTE_MISUSE = 4,
  /* Memory ran out. If that happened in a command, the battle can only be saved and freed. */
  RIPOSTE_FAILED = 5
} riposte_status;

/* The newest revision of the engine that this library has. It plays every earlier one too. */
RIPOSTE_API int32_t riposte_engine_revision(void);

/* Compiles a ruleset. Answers {"hash", "warnings"}. On failure `*rules` is NULL. */
RIPOSTE_API riposte_status riposte_load_rules(const char* ruleset, riposte_rules** rules, char** out);

/* The same for the "ruleset" that a request has inline, as the service's GET /v1/battles/{id}/input does. */
RIPOSTE_API riposte_status riposte_load_rules_of(const char* request, riposte_rules** rules, char** out);

/* Starts a battle and runs it to the first choice. The request needs a "seed", and its "ruleset" is not read. Its
 * "commands", if any, are played. Answers the progress: {"status", "round", "event_count"}, where the status is
 * "waiting" or "finished". On failure `*battle` is NULL. */
RIPOSTE_API riposte_status riposte_start(const riposte_rules* rules, const char* request, riposte_battle** battle,
                                         char** out);

/* 1 while a choice is due; 0 once the battle is over, and for NULL. */
RIPOSTE_API int32_t riposte_is_waiting(const riposte_battle* battle);

/* The number of events so far, which is the "seq" of the next one; 0 for NULL. */
RIPOSTE_API uint64_t riposte_event_count(const riposte_battle* battle);

/* Answers the choices that are due: [{"turn", "unit", "side", "kind", "options"}]. */
RIPOSTE_API riposte_status riposte_options(riposte_battle* battle, char** out);

/* Takes a command, such as {"turn", "unit", "skill", "targets"}, and runs to the next choice. Answers the progress. */
RIPOSTE_API riposte_status riposte_command(riposte_battle* battle, const char* command, char** out);

/* Answers what such a command is likely to do, and changes nothing: {"exact", "units": [{"id", "hit", "dies",
 * "hp_change": {"min", "mean", "max"}}]}. */
RIPOSTE_API riposte_status riposte_preview(riposte_battle* battle, const char* command, char** out);

/* Answers an array of the events whose "seq" is `first` or more. */
RIPOSTE_API riposte_status riposte_events(riposte_battle* battle, uint64_t first, char** out);

/* Answers {"status", "engine", "seed", "rounds", "units"} and, once it is over, "outcome", "reason" and "digest". */
RIPOSTE_API riposte_status riposte_result(riposte_battle* battle, char** out);

/* Answers what the "party" or the "enemy" may know, for a server to send to its player: the result with no seed or
 * digest, "waiting" as riposte_options has it, and "events" from `first`. A view numbers its own events. */
RIPOSTE_API riposte_status riposte_view(riposte_battle* battle, const char* side, uint64_t first, char** out);

/* Answers an array with the digest of each round that is behind the battle, from round 1. */
RIPOSTE_API riposte_status riposte_round_digests(riposte_battle* battle, char** out);

/* For a finished battle, answers the body of the service's POST /v1/battles/{id}/verify. */
RIPOSTE_API riposte_status riposte_claim(riposte_battle* battle, char** out);

/* Answers a save, which holds the seed and the commands but not the rules. */
RIPOSTE_API riposte_status riposte_save(const riposte_battle* battle, char** out);

/* Plays a save again, under the rules that it was made under. Answers as riposte_start does. */
RIPOSTE_API riposte_status riposte_restore(const riposte_rules* rules, const char* save, riposte_battle** battle,
                                           char** out);

/* Copies a battle with its log and its dice, to try a line of play. Answers as riposte_start does. */
RIPOSTE_API riposte_status riposte_fork(riposte_battle* battle, riposte_battle** copy, char** out);

/* Each accepts NULL. Rules may be freed while their battles go on. */
RIPOSTE_API void riposte_free_rules(riposte_rules* rules);
RIPOSTE_API void riposte_free_battle(riposte_battle* battle);
RIPOSTE_API void riposte_free_text(char* text);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
