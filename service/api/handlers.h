/* The handlers that routes.c lists, by the file of each. openapi.yaml says what they answer. */
#pragma once

#include "service/api/call.h"

/* accounts.c */
route_handler get_site, get_sign_in, post_sign_out, get_me;
route_handler get_students, get_roster, post_link, post_links;
/* assignments.c */
route_handler get_assignments, get_assignment, get_history, get_submission, get_source;
/* upload.c */
route_handler post_submission;
/* grades.c */
route_handler get_class, get_grades, get_gradebook;
/* staff_changes.c */
route_handler post_regrade, put_extension, delete_extension, put_adjustment, delete_adjustment;
/* status.c */
route_handler get_health, get_openapi, get_status, get_metrics;
/* jobe.c */
route_handler get_jobe_languages, post_jobe_run;
/* jobs.c */
route_handler post_heartbeat, post_claim, post_renew, post_finish, post_give_back, get_problem;
