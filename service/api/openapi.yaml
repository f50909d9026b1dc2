# Served as JSON at /api/v1/openapi.json. The tests check every reply that they get against it, and
# compare its paths and x-roles with the table in routes.c.
openapi: "3.1.0"
info:
  title: tilejudge
  version: "1"
  description: >-
    The grading service. x-roles lists who may use each route. Times are in UTC, and a deadline is
    the last millisecond that is in time. A later release may add members to any object.
security: [{token: []}, {session: []}]

paths:
  /:
    get:
      summary: The pages for students and staff
      x-roles: [anyone]
      security: []
      responses:
        "200": {description: One page that draws every view, content: {text/html: {}}}
        "304": {description: The browser has this version}
        default: {$ref: "#/components/responses/Problem"}
  /healthz:
    get:
      summary: Whether this process and its database are serving
      x-roles: [anyone]
      security: []
      responses:
        "200":
          description: They are
          content: {application/json: {schema: {type: object, required: [status]}}}
        default: {$ref: "#/components/responses/Problem"}
  /signin:
    get:
      summary: Exchange a personal link for a session's cookie
      x-roles: [anyone]
      security: []
      parameters: [{name: token, in: query, required: true, schema: {type: string}}]
      responses:
        "303": {description: Signed in}
        "401":
          description: The link does not work. A request that accepts HTML gets a page that says so
          content: {text/html: {}, application/problem+json: {}}
        "409":
          description: The cookie is someone else's session. The page asks before it ends that one
          content: {text/html: {}, application/problem+json: {}}
        default: {$ref: "#/components/responses/Problem"}
  /metrics:
    get:
      summary: Metrics for Prometheus
      x-roles: [staff]
      responses:
        "200": {description: The text format, content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/openapi.json:
    get:
      summary: This description
      x-roles: [anyone]
      security: []
      responses:
        "200": {description: OpenAPI, content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/me:
    get:
      summary: The caller and the course
      x-roles: [student, staff]
      responses:
        "200":
          description: The caller
          content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/signout:
    post:
      summary: End this browser's session
      x-roles: [student, staff]
      responses:
        "204": {description: Signed out}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments:
    get:
      summary: The assignments that the caller may see
      x-roles: [student, staff]
      parameters: [{$ref: "#/components/parameters/subject"}]
      responses:
        "200":
          description: In the order of course.yaml
          content:
            application/json:
              schema:
                type: object
                required: [assignments]
                properties:
                  assignments: {type: array, items: {$ref: "#/components/schemas/Assignment"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    get:
      summary: One assignment, with its statements and samples
      x-roles: [student, staff]
      parameters: [{$ref: "#/components/parameters/subject"}]
      responses:
        "200":
          description: The assignment
          content: {application/json: {schema: {$ref: "#/components/schemas/FullAssignment"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/submissions:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    get:
      summary: One student's submissions, newest first
      x-roles: [student, staff]
      parameters:
        - {$ref: "#/components/parameters/subject"}
        - {name: before, in: query, description: The last id of the previous page, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer, default: 20, maximum: 1000}}
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: object
                required: [submissions, more, standing]
                properties:
                  submissions: {type: array, items: {$ref: "#/components/schemas/Summary"}}
                  more: {type: boolean}
                  standing: {$ref: "#/components/schemas/Standing"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      summary: Submit
      x-roles: [student, staff]
      parameters:
        - name: Idempotency-Key
          in: header
          description: Repeated for the same student and assignment, it gives the same id
          schema: {type: string, maxLength: 200}
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: array, maxItems: 256, items: {type: string, format: binary}}
                student: {type: string, description: "Staff only: the student to submit for"}
      responses:
        "202":
          description: It is on disk
          headers:
            Location: {description: "The submission's address, relative to this one", schema: {type: string}}
          content:
            application/json:
              schema: {type: object, required: [id], properties: {id: {type: integer}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/submissions/{submission}:
    parameters: [{$ref: "#/components/parameters/submission"}]
    get:
      summary: One submission and its result
      x-roles: [student, staff]
      parameters: [{$ref: "#/components/parameters/wait"}]
      responses:
        "200":
          description: As soon as it is done, or when the wait ends
          content: {application/json: {schema: {$ref: "#/components/schemas/Submission"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/submissions/{submission}/files/{number}:
    parameters:
      - {$ref: "#/components/parameters/submission"}
      - {name: number, in: path, required: true, schema: {type: integer}}
    get:
      summary: One of its files, as UTF-8
      x-roles: [student, staff]
      parameters: [{name: raw, in: query, description: Gives the bytes as they came, schema: {type: string}}]
      responses:
        "200": {description: The file, content: {text/plain: {}, application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/class:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    get:
      summary: The data of the class page, from each student's submission that counts
      x-roles: [staff]
      parameters:
        - {$ref: "#/components/parameters/wait"}
        - {name: version, in: query, description: Waits until the version is another, schema: {type: string}}
      responses:
        "200":
          description: The class
          content: {application/json: {schema: {$ref: "#/components/schemas/Class"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/grades.csv:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    get:
      summary: A row for each student, as from grade --class
      x-roles: [staff]
      responses:
        "200": {$ref: "#/components/responses/Table"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/gradebook.csv:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    get:
      summary: The roster as it was given, with one column filled
      x-roles: [staff]
      parameters:
        - {name: column, in: query, description: As grade --column, schema: {type: string}}
        - {name: warnings, in: query, description: Gives only what to know before importing it, schema: {type: string}}
      responses:
        "200":
          description: "A download, or its warnings"
          content: {text/csv: {}, application/json: {schema: {type: object, required: [warnings]}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/regrade:
    parameters: [{$ref: "#/components/parameters/assignment"}]
    post:
      summary: Grade every submission again; old results stay until the new ones are in
      x-roles: [staff]
      parameters: [{name: student, in: query, description: Only this student's, schema: {type: string}}]
      responses:
        "202":
          description: They are queued
          content:
            application/json:
              schema: {type: object, required: [queued], properties: {queued: {type: integer}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/students/{student}/extension:
    parameters: [{$ref: "#/components/parameters/assignment"}, {$ref: "#/components/parameters/student"}]
    put:
      summary: Give a student a later deadline, more attempts, or both
      x-roles: [staff]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Extension"}}}
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Withdraw it
      x-roles: [staff]
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/assignments/{assignment}/students/{student}/adjustment:
    parameters: [{$ref: "#/components/parameters/assignment"}, {$ref: "#/components/parameters/student"}]
    put:
      summary: Replace a student's score, or add to it
      x-roles: [staff]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Adjustment"}}}
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Withdraw it
      x-roles: [staff]
      responses:
        "200": {$ref: "#/components/responses/Standing"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/students:
    get:
      summary: The roster
      x-roles: [staff]
      responses:
        "200":
          description: In the order of its file
          content:
            application/json:
              schema:
                type: object
                required: [students]
                properties:
                  students: {type: array, items: {type: object, required: [id, name]}}
                  roster_columns: {type: [string, "null"], description: As in course.yaml}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/roster.csv:
    get:
      summary: The roster's file, as it was given
      x-roles: [staff]
      responses:
        "200": {$ref: "#/components/responses/Table"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/students/{student}/link:
    parameters: [{$ref: "#/components/parameters/student"}]
    post:
      summary: Make a new personal link
      x-roles: [staff]
      parameters: [{$ref: "#/components/parameters/revoke"}]
      responses:
        "200":
          description: It cannot be shown again
          content: {application/json: {schema: {type: object, required: [student, token, link]}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/links.csv:
    post:
      summary: Make a new link for everyone on the roster
      x-roles: [staff]
      parameters: [{$ref: "#/components/parameters/revoke"}]
      responses:
        "200": {$ref: "#/components/responses/Table"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/status:
    get:
      summary: The queue, the workers, and what has gone wrong
      x-roles: [staff]
      responses:
        "200":
          description: The state
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
        default: {$ref: "#/components/responses/Problem"}

  /jobe/index.php/restapi/languages:
    get:
      summary: Jobe's list of languages, for Moodle's CodeRunner
      x-roles: [jobe]
      security: [{jobe: []}]
      responses:
        "200":
          description: One pair, of "tilejudge" and its version
          content: {application/json: {schema: {type: array, items: {type: array}}}}
        default: {$ref: "#/components/responses/Problem"}
  /jobe/index.php/restapi/runs:
    post:
      summary: Grade one source, and answer when that is done
      x-roles: [jobe]
      security: [{jobe: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [run_spec]
              properties:
                run_spec:
                  type: object
                  required: [language_id, sourcecode, sourcefilename, parameters]
                  properties:
                    language_id: {const: tilejudge}
                    parameters:
                      type: object
                      required: [assignment]
                      properties: {assignment: {type: string}, locale: {enum: [en, zh]}}
      responses:
        "200":
          description: >-
            With outcome 15, stdout is a JSON object of fraction and epiloguehtml. 21 is a judge
            error.
          content:
            application/json:
              schema:
                type: object
                required: [outcome, cmpinfo, stdout, stderr]
                properties: {outcome: {enum: [15, 21]}}
        default: {$ref: "#/components/responses/Problem"}

  # The workers' routes may change with each release, since a worker must match its server.
  /api/v1/workers/heartbeat:
    post:
      summary: Say that a worker is alive, and what it can run
      x-roles: [worker]
      requestBody: {$ref: "#/components/requestBodies/Worker"}
      responses:
        "200": {$ref: "#/components/responses/Lease"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/claim:
    post:
      summary: Lease the next job
      x-roles: [worker]
      parameters: [{$ref: "#/components/parameters/wait"}]
      requestBody: {$ref: "#/components/requestBodies/Worker"}
      responses:
        "200":
          description: The job
          content:
            application/json:
              schema:
                type: object
                required: [id, attempt, submission, version, digest, snapshot, tests_hash, job, lease_ms]
        "204": {description: There is none}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{job}/renew:
    parameters: [{$ref: "#/components/parameters/job"}]
    post:
      summary: Renew a lease; 409 if the job has gone to another attempt
      x-roles: [worker]
      requestBody: {$ref: "#/components/requestBodies/Attempt"}
      responses:
        "200": {$ref: "#/components/responses/Lease"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{job}/finish:
    parameters: [{$ref: "#/components/parameters/job"}]
    post:
      summary: Store a job's digest, encoding and result
      x-roles: [worker]
      requestBody: {$ref: "#/components/requestBodies/Attempt"}
      responses:
        "204": {description: It is on disk}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/jobs/{job}/give-back:
    parameters: [{$ref: "#/components/parameters/job"}]
    post:
      summary: Let a job wait again, with the fault or the language that stopped it
      x-roles: [worker]
      requestBody: {$ref: "#/components/requestBodies/Attempt"}
      responses:
        "204": {description: "It waits again, or is JE after its third fault"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/problems/{digest}:
    parameters: [{name: digest, in: path, required: true, schema: {type: string}}]
    get:
      summary: The files that grading reads from a problem, by a job's snapshot
      x-roles: [worker]
      responses:
        "200": {description: Their names and bytes, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    jobe: {type: apiKey, in: header, name: X-API-KEY}
    session: {type: apiKey, in: cookie, name: tilejudge_session}

  parameters:
    assignment: {name: assignment, in: path, required: true, schema: {type: string}}
    submission: {name: submission, in: path, required: true, schema: {type: integer}}
    student: {name: student, in: path, required: true, schema: {type: string}}
    job: {name: job, in: path, required: true, schema: {type: integer}}
    subject: {name: student, in: query, description: "Staff only: whose work to show", schema: {type: string}}
    wait: {name: wait, in: query, description: "Seconds to wait, up to 60", schema: {type: integer}}
    revoke: {name: revoke, in: query, description: Ends the earlier links, schema: {type: boolean}}

  requestBodies:
    Worker:
      content:
        application/json:
          schema:
            type: object
            required: [worker, version, languages]
            properties:
              worker: {type: string}
              version: {type: string}
              languages: {type: array, items: {type: string}}
              slots: {type: integer}
              fault: {type: string}
              leaving: {type: boolean}
    Attempt:
      content:
        application/json:
          schema:
            type: object
            required: [attempt]
            properties:
              attempt: {type: integer}
              digest: {type: string}
              result: {$ref: "#/components/schemas/Result"}
              fault: {type: string}
              language: {type: string}

  responses:
    Problem:
      description: A refusal or a failure. 429 and 503 have Retry-After.
      content:
        application/problem+json:
          schema:
            type: object
            required: [status, title, detail]
            properties:
              status: {type: integer}
              title: {type: string}
              detail: {type: string}
              message: {type: string}
              message_id: {type: string, description: "A stable name, such as service.closed"}
              message_args: {type: array}
    Table: {description: A download, content: {text/csv: {}}}
    Standing:
      description: The student's new standing
      content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}
    Lease:
      description: How long a lease is
      content: {application/json: {schema: {type: object, required: [lease_ms]}}}

  schemas:
    Time: {type: [string, "null"], format: date-time}
    Score: {type: [number, "null"]}
    Verdict: {enum: [AC, WA, TLE, MLE, OLE, RE, RF, CE, JE]}
    Me:
      type: object
      required: [role, id, name, course, time_zone, now, has_session, version]
      properties:
        role: {enum: [student, staff]}
        id: {type: string}
        name: {type: string}
        course: {type: string}
        time_zone: {type: [string, "null"]}
        now: {$ref: "#/components/schemas/Time"}
        has_session: {type: boolean, description: The request has a session's cookie}
        version: {type: string}
    Assignment:
      type: object
      required: [name, title, state, opens, due, closes, penalty_per_day, counts, attempts, own_boards, max_score, standing]
      properties:
        name: {type: string}
        title: {type: string}
        state: {enum: [upcoming, open, late, closed], description: With the student's extension}
        opens: {$ref: "#/components/schemas/Time"}
        due: {$ref: "#/components/schemas/Time"}
        closes: {$ref: "#/components/schemas/Time"}
        penalty_per_day: {type: number, description: In percent}
        counts: {enum: [best, last]}
        attempts: {type: [integer, "null"]}
        own_boards: {type: boolean}
        max_score: {type: number}
        standing: {$ref: "#/components/schemas/Standing"}
    FullAssignment:
      $ref: "#/components/schemas/Assignment"
      required: [problem, statements, samples, languages]
      properties:
        languages: {type: array, items: {type: object, required: [name, title, extensions]}}
        problem: {$ref: "#/components/schemas/Problem"}
        statements: {type: array, items: {type: object, required: [language, title, html]}}
        file_patterns: {type: object, required: [files, main], description: As in puzzle.yaml's program}
        no_worker: {type: boolean, description: No living worker can grade}
        samples: {type: array, items: {type: object, required: [input, answer]}}
    Problem:
      type: object
      description: As at the top of grade --json. Only staff get tests_hash.
      required: [format, problem, title, limits, letters]
    Standing:
      type: object
      description: One student's deadlines, attempts and score
      required: [due, closes, attempts_used, attempts_left, score, counted, extension, adjustment]
      properties:
        due: {$ref: "#/components/schemas/Time"}
        closes: {$ref: "#/components/schemas/Time"}
        attempts_used: {type: integer}
        attempts_left: {type: [integer, "null"]}
        score: {$ref: "#/components/schemas/Score"}
        counted: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Summary"}]}
        extension: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Extension"}]}
        adjustment: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Adjustment"}]}
    Extension:
      type: object
      properties:
        due: {type: [string, "null"], description: "Written as in course.yaml, or in RFC 3339"}
        attempts: {type: integer, description: More than the assignment allows}
    Adjustment:
      type: object
      required: [reason]
      oneOf: [{required: [score]}, {required: [change]}]
      properties: {score: {type: number}, change: {type: number}, reason: {type: string}}
    Summary:
      type: object
      required: [id, assignment, student, submitted_at, state, verdict, score, max_score, days_late, by_staff, counts]
      properties:
        id: {type: integer}
        assignment: {type: string}
        student: {type: string}
        submitted_at: {$ref: "#/components/schemas/Time"}
        state: {enum: [queued, running, done], description: During a regrade the old result stays}
        verdict: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Verdict"}]}
        score: {$ref: "#/components/schemas/Score", description: After any penalty and adjustment}
        max_score: {$ref: "#/components/schemas/Score"}
        days_late: {type: integer}
        by_staff: {type: boolean}
        counts: {type: boolean}
        outdated: {type: boolean, description: "Staff only: the problem has changed since"}
        fault: {type: [string, "null"], description: "Staff only: why its last grading was given up"}
    Submission:
      $ref: "#/components/schemas/Summary"
      required: [position, no_worker, files, result, notes, problem]
      properties:
        position: {type: [integer, "null"], description: "In the queue, from 1"}
        no_worker: {type: boolean, description: "It waits, and no living worker can run it"}
        files: {type: array, items: {type: object, required: [number, name, size]}}
        result: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Result"}]}
        notes: {type: array, description: On hidden groups and tests that were not run, items: {type: object, required: [message]}}
        problem: {$ref: "#/components/schemas/Problem"}
    Result:
      type: object
      description: One submission as in grade --json. For a student, hidden groups show only verdicts.
      required: [name, language, verdict, score, max_score, message, groups, tests]
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        score: {type: number}
        groups: {type: array, items: {type: object, required: [name, verdict, score, hidden]}}
        tests: {type: array, items: {type: object, required: [name, group, verdict, score]}}
    Class:
      type: object
      required: [version, problem, students, progress, groups, tests, examples]
      properties:
        version: {type: string}
        problem: {$ref: "#/components/schemas/Problem"}
        students: {type: array, items: {type: object, required: [name, student_id, verdict, score]}}
        progress:
          type: object
          description: By student_id
          additionalProperties:
            type: object
            required: [standing, latest]
            properties:
              standing: {$ref: "#/components/schemas/Standing"}
              latest: {oneOf: [{type: "null"}, {$ref: "#/components/schemas/Summary"}]}
    Status:
      type: object
      required: [waiting, regrades, running, queue, workers, faults, course_error]
      properties:
        waiting: {type: integer}
        regrades: {type: integer}
        running: {type: integer}
        queue: {type: array, items: {type: object, required: [assignment, language, waiting, regrades, running]}}
        workers: {type: array, items: {type: object, required: [name, version, slots, languages, fault, running]}}
        faults: {type: array, items: {type: object, required: [id, assignment, student, at, fault]}}
        course_error: {type: [string, "null"], description: Why the course on disk is not in use}
