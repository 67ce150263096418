/* Usage: play RULES BATTLE < COMMANDS
 *
 * Plays a battle through libriposte, with a JSON command on each line of standard input. It prints one JSON value a
 * line: the new events and the open choices after each command, and at the end the claim to send to the service.
 * The battle is saved and restored on the way, as a game would when it is closed and opened again. */
#include <riposte.h>
#include <stdio.h>
#include <stdlib.h>

/* Gives NULL if it can't. */
static char* read_file(const char* path) {
  FILE* file = fopen(path, "rb");
  const long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char* text = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)size + 1, 1) : NULL;
  if (text != NULL && fread(text, 1, (size_t)size, file) != (size_t)size) {
    free(text);
    text = NULL;
  }
  if (text == NULL) perror(path);
  if (file != NULL) fclose(file);
  return text;
}

/* Frees a call's text, after printing it if it is an error or if `shown`. Gives whether the call succeeded. */
static int report(riposte_status status, char** text, int shown) {
  if (status != RIPOSTE_OK) {
    fprintf(stderr, "%s\n", *text != NULL ? *text : "out of memory");
  } else if (shown) {
    puts(*text);
    fflush(stdout);
  }
  riposte_free_text(*text);
  return status == RIPOSTE_OK;
}

static int save_and_restore(const riposte_rules* rules, riposte_battle** battle) {
  char* save = NULL;
  char* text = NULL;
  const riposte_status saved = riposte_save(*battle, &save);
  if (saved != RIPOSTE_OK) return report(saved, &save, 0);
  riposte_free_battle(*battle);
  const int restored = report(riposte_restore(rules, save, battle, &text), &text, 0);
  riposte_free_text(save);
  return restored;
}

static int play(const riposte_rules* rules, riposte_battle** battle) {
  char line[4096];
  char* text = NULL;
  uint64_t seen = 0;
  while (report(riposte_events(*battle, seen, &text), &text, 1)) {
    seen = riposte_event_count(*battle);
    if (!riposte_is_waiting(*battle)) return report(riposte_claim(*battle, &text), &text, 1);
    if (!save_and_restore(rules, battle) || !report(riposte_options(*battle, &text), &text, 1)) return 0;
    /* A command that is refused changes nothing, so the player may try again. */
    do {
      if (fgets(line, sizeof line, stdin) == NULL) {
        fputs("the commands ended before the battle did\n", stderr);
        return 0;
      }
    } while (!report(riposte_command(*battle, line, &text), &text, 0));
  }
  return 0;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: play RULES BATTLE < COMMANDS\n", stderr);
    return EXIT_FAILURE;
  }
  char* ruleset = read_file(argv[1]);
  char* request = read_file(argv[2]);
  riposte_rules* rules = NULL;
  riposte_battle* battle = NULL;
  char* text = NULL;
  const int played = ruleset != NULL && request != NULL &&
                     report(riposte_load_rules(ruleset, &rules, &text), &text, 0) &&
                     report(riposte_start(rules, request, &battle, &text), &text, 0) && play(rules, &battle);
  riposte_free_battle(battle);
  riposte_free_rules(rules);
  free(request);
  free(ruleset);
  return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
