/* The program whose start the benchmarks time. */
int main(void)
{
    return 0;
}
