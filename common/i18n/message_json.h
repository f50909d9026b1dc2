/* A message in JSON. Under the key "message" it is three members:
 *
 *     "message": "the board needs 5 moves", "message_id": "check.needs-moves", "message_args": [5]
 *
 * An argument is an integer, a string, or an object with those three members. Several nodes
 * have the id "sequence" and are its arguments. Text without any id has only the first member. */
#pragma once

#include "common/i18n/message.h"
#include "common/text/json.h"

/* Sets KEY, KEY_id and KEY_args. Returns the object. */
json_t *message_to_json(json_t *object, const char *key, const struct message *message);
/* Fills `message`. If KEY is not a string, leaves it empty and returns false. */
bool message_from_json(struct message *message, json_t *object, const char *key);
