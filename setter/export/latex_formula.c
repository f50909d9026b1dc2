#include "setter/export/latex_formula.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/text.h"

constexpr char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* Commands of LaTeX, amsmath and amssymb, which the templates of both ICPC tools load. Each word in
 * these lists has a space on both sides. */
static const char commands[] =
    " le leq leqslant ge geq geqslant ne neq ll gg mid nmid approx equiv sim simeq cong propto prec"
    " preceq succ succeq in notin ni subset subseteq supset supseteq not perp parallel"
    " times cdot div pm mp ast star circ bullet oplus otimes cup cap setminus land lor lnot neg"
    " wedge vee bmod pmod mod frac dfrac tfrac binom sqrt sum prod int bigcup bigcap bigoplus"
    " limits min max log ln lg exp gcd lim sin cos tan deg det arg operatorname"
    " dots ldots cdots vdots ddots infty emptyset varnothing forall exists prime ell square Box"
    " to gets mapsto leftarrow rightarrow uparrow downarrow leftrightarrow Leftarrow Rightarrow"
    " Leftrightarrow longrightarrow Longrightarrow xrightarrow implies iff"
    " left right big Big bigg Bigg bigl bigr Bigl Bigr lceil rceil lfloor rfloor langle rangle"
    " lvert rvert vert Vert lbrace rbrace lbrack rbrack backslash colon"
    " text textbf textit textrm texttt mathrm mathbf mathit mathsf mathtt mathbb mathcal boldsymbol"
    " displaystyle textstyle hat bar vec tilde dot overline underline overbrace"
    " underbrace overset underset stackrel boxed phantom quad qquad hline"
    " alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho"
    " sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi"
    " Omega ";
static const char environments[] =
    " matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix array cases aligned gathered ";

static bool is_listed(const char *list, const char *word, size_t length)
{
    CLEANUP(pointer_free) char *padded = string_printf(" %.*s ", (int)length, word);
    return length > 0 && strstr(list, padded);
}

[[nodiscard]] static bool reject_token(const char *token, size_t length, struct error *error)
{
    return fail(error, ERROR_INPUT, "export.formula-uses", "it uses %.*s", (int)length, token);
}

struct nesting {
    int braces;
    int environments;
};

/* Checks the command whose name starts at `*cursor`, after a backslash, and advances past it. */
[[nodiscard]] static bool check_command(const char **cursor, struct nesting *nesting,
                                        struct error *error)
{
    const char *name = *cursor;
    size_t length = strspn(name, LETTERS);
    if (length == 0) {
        bool known = *name && (strchr("{},;:! _%#&$|", *name) ||
                               (*name == '\\' && nesting->environments > 0));
        *cursor += known;
        return known || reject_token(name - 1, 2, error);
    }
    *cursor += length;
    if (!is_listed(" begin end ", name, length))
        return is_listed(commands, name, length) || reject_token(name - 1, length + 1, error);

    /* \begin{NAME} runs the command \NAME, so the name is checked too. */
    size_t environment_length = **cursor == '{' ? strspn(*cursor + 1, LETTERS) : 0;
    if (environment_length == 0 || (*cursor)[environment_length + 1] != '}' ||
        !is_listed(environments, *cursor + 1, environment_length))
        return reject_token(name - 1, strcspn(name, "} ") + 2, error);
    *cursor += environment_length + 2;
    nesting->environments += name[0] == 'b' ? 1 : -1;
    return true;
}

bool latex_formula_check(const char *formula, struct error *error)
{
    if (!*formula)
        return fail(error, ERROR_INPUT, "export.formula-empty", "it is empty");
    /* TeX reads ^^5c as a backslash. */
    if (strstr(formula, "^^"))
        return reject_token("^^", 2, error);
    struct nesting nesting = {};
    for (const char *cursor = formula;
         *cursor && nesting.braces >= 0 && nesting.environments >= 0;) {
        unsigned char next = (unsigned char)*cursor++;
        if (next > '~' || (next < ' ' && next != '\n' && next != '\t'))
            return fail(error, ERROR_INPUT, "export.formula-not-ascii",
                        "it has a character outside ASCII");
        if (strchr("%#$", next) || (next == '&' && nesting.environments == 0))
            return reject_token(cursor - 1, 1, error);
        nesting.braces += (next == '{') - (next == '}');
        if (next == '\\' && !check_command(&cursor, &nesting, error))
            return false;
    }
    return (nesting.braces == 0 && nesting.environments == 0) ||
           fail(error, ERROR_INPUT, "export.formula-unbalanced",
                "its braces or environments do not match");
}
