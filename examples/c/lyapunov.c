/* Tests a Lyapunov solver against stochcheck's vectors, with nothing but the C library:
 *
 *   cc -O2 -o lyapunov lyapunov.c && ./lyapunov vectors/var.lyapunov.json
 *
 * It exits with 0 if every case passes, 1 if one fails, and 2 if the file cannot be used.
 */

#include "json.h"

/* The code under test: S = A S A' + Q, by doubling. Matrices are n by n, in row-major order. */
static void lyapunov(int n, const double *A, const double *Q, double *S) {
    long double power[n][n], sum[n][n], half[n][n], square[n][n];
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) power[i][j] = A[i * n + j], sum[i][j] = Q[i * n + j];
    for (int doubling = 0; doubling < 40; doubling++) {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                half[i][j] = square[i][j] = 0;
                for (int k = 0; k < n; k++) {
                    half[i][j] += power[i][k] * sum[k][j];
                    square[i][j] += power[i][k] * power[k][j];
                }
            }
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                for (int k = 0; k < n; k++) sum[i][j] += half[i][k] * power[j][k];
        memcpy(power, square, sizeof power);
    }
    for (int i = 0; i < n * n; i++) S[i] = sum[i / n][i % n];
}

static int passes(const Json *vector) {
    const Json *inputs = json_get(vector, "inputs")->first;
    const Json *expected = json_get(vector, "expected")->first;
    int n = json_get(expected, "shape")->first->number, size = n * n, i = 0;
    double *A = json_numbers(json_get(inputs, "data"), size);
    double *Q = json_numbers(json_get(inputs->next, "data"), size);
    double *right = json_numbers(json_get(expected, "data"), size);
    double *allowance = json_numbers(json_get(expected, "allowance"), size);
    double S[size];
    lyapunov(n, A, Q, S);
    /* Written so that NaN fails. */
    while (i < size && S[i] - right[i] <= allowance[i] && right[i] - S[i] <= allowance[i]) i++;
    if (i < size)
        printf("%s: S[%d][%d] is %.17g, but should be %.17g within %g\n",
               json_get(vector, "id")->text, i / n, i % n, S[i], right[i], allowance[i]);
    free(A), free(Q), free(right), free(allowance);
    return i == size;
}

int main(int count, char **words) {
    if (count != 2) fail("usage:", "lyapunov FOLDER/var.lyapunov.json");
    const Json *file = json_read(words[1]);
    const char *operation = json_get(file, "operation")->text;
    if (json_get(file, "version")->number != 1 || !operation || strcmp(operation, "var.lyapunov"))
        fail("not version 1 of the vectors of var.lyapunov:", words[1]);
    int cases = 0, passed = 0;
    for (const Json *vector = json_get(file, "cases")->first; vector; vector = vector->next)
        cases++, passed += passes(vector);
    if (!cases) fail("no cases in", words[1]);
    printf("%d of %d cases passed\n", passed, cases);
    return passed < cases;
}
