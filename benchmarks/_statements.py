"""Steps of the kind found in proofs about learning. After each come its conditions."""

TRUE = """
log(1 - x) <= -x; x < 1
(1 - x)^n <= exp(-n*x); 0 <= x < 1; n >= 1
log(1 + x) >= x/(1 + x); x > -1
sqrt(a + b) <= sqrt(a) + sqrt(b); a >= 0; b >= 0
x <= a + b*sqrt(x) implies x <= 2*a + b^2; a >= 0; b >= 0; x >= 0
sin(pi*r) >= 2*r; 0 <= r <= 1/2
2^n >= n + 1; integer(n); n >= 0
2*exp(-2*n*eps^2) <= delta; 0 < delta < 1; eps > 0; n >= log(2/delta)/(2*eps^2)
H*(1 - eps)^m <= delta; 0 < eps < 1; 0 < delta < 1; H >= 1; m >= log(H/delta)/eps
H*exp(-eps*m) <= delta; eps > 0; 0 < delta < 1; H >= 1; m >= (log(H) + log(1/delta))/eps
sqrt(log(2/delta)/(2*n)) <= eps; 0 < delta < 1; eps > 0; n >= log(2/delta)/(2*eps^2)
1 - 2*exp(-n*t^2/2) >= 1 - delta; 0 < delta < 1; n >= 1; t >= sqrt(2*log(2/delta)/n)
exp(-2*n*t^2) = delta; 0 < delta < 1; n >= 1; t = sqrt(log(1/delta)/(2*n))
(1 - 1/n)^(n - 1) >= 1/e; n >= 2
(1 + 1/n)^n <= e; n >= 1
(1 - 1/k)^k <= 1/e; k >= 1
(1 + x/n)^n <= exp(x); n >= 1; x >= 0
(1 - x)^n >= 1 - n*x; 0 <= x <= 1; n >= 1
1 - x >= exp(-2*x); 0 <= x <= 1/2
1 - exp(-x) >= x/2; 0 <= x <= 1
1 - exp(-x) >= (1 - 1/e)*x; 0 <= x <= 1
exp(x) <= 1 + x + x^2; x <= 1
exp(x) <= 1 + x + (e - 2)*x^2; 0 <= x <= 1
exp(-x) <= 1 - x + x^2/2; x >= 0
(exp(x) + exp(-x))/2 <= exp(x^2/2)
log(1 - p + p*exp(h)) - p*h <= h^2/8; 0 < p < 1
p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 0; 0 < p < 1; 0 < q < 1
p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2*(p - q)^2; 0 < p < 1; 0 < q < 1
p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) <= (p - q)^2/(q*(1 - q)); 0 < p < 1; 0 < q < 1
-p*log(p) - (1 - p)*log(1 - p) <= log(2); 0 < p < 1
-p*log2(p) - (1 - p)*log2(1 - p) <= 1; 0 < p < 1
x*log(x) >= -1/e; x > 0
(1 + u)*log(1 + u) - u >= u^2/(2 + 2*u/3); u >= 0
(1 + d)*log(1 + d) - d >= d^2/3; 0 <= d <= 1
(1 - d)*log(1 - d) + d >= d^2/2; 0 <= d < 1
log(1 + x) >= x - x^2/2; x >= 0
log(1 + x) >= x - x^2; x >= -1/2
-log(1 - x) <= x + x^2; 0 <= x <= 0.68
log(1 + x) >= 2*x/(2 + x); x >= 0
log(1 + x) <= x/sqrt(1 + x); x >= 0
log(x) <= x/e; x > 0
log(x) <= sqrt(x); x > 0
log(x) <= 2*(sqrt(x) - 1); x > 0
log(x) <= a*x - log(a) - 1; x > 0; a > 0
log(x) <= x^0.37; x >= 1
x >= a*log(x); a > 0; x >= 2*a*log(a); x > 0
log(n + 1) - log(n) <= 1/n; n >= 1
log(1 + 1/n) >= 1/(n + 1); n >= 1
log((a + b)/2) >= (log(a) + log(b))/2; a > 0; b > 0
log(exp(a) + exp(b)) <= max(a, b) + log(2)
log(exp(a) + exp(b)) >= max(a, b)
log(4*t^2/delta) = log(4) + 2*log(t) - log(delta); t >= 1; delta > 0
d*log(e*m/d) >= d; m >= d; d >= 1
log2(1/eps) <= 1.5*log(1/eps); 0 < eps <= 1
2^(-k) <= eps; 0 < eps < 1; k >= log2(1/eps)
2^ceil(log2(n)) < 2*n; n >= 1
ceil(log2(n + 1)) <= log2(n) + 2; n >= 1
2^n >= n^2; integer(n); n >= 4
log(1 + exp(-z)) >= log(2) - z/2
exp(-z) >= max(0, 1 - z)
x*exp(-x) <= 1/e
sqrt(1 - 4*g^2) <= exp(-2*g^2); 0 <= g <= 1/2
2*sqrt(p*(1 - p)) <= 1; 0 <= p <= 1
b^x <= 1 - (1 - b)*x; 0 < b <= 1; 0 <= x <= 1
log(N)/eta + eta*T/8 >= sqrt(T*log(N)/2); N >= 2; T >= 1; eta > 0
sqrt(a*b) <= a/(2*c) + c*b/2; a >= 0; b >= 0; c > 0
1/sqrt(t) <= 2*(sqrt(t) - sqrt(t - 1)); t >= 1
(a + b)^2 <= 2*a^2 + 2*b^2
abs(max(a, b) - max(c, d)) <= max(abs(a - c), abs(b - d))
2*a*b/(a + b) >= min(a, b); a > 0; b > 0
floor(1/eps) >= 1/(2*eps); 0 < eps <= 1
cos(x) <= exp(-x^2/2); 0 <= x <= pi/2
1 - cos(x) >= 2*x^2/pi^2; 0 <= x <= pi
acos(1 - x) >= sqrt(2*x); 0 <= x <= 1
erf(x) <= 2*x/sqrt(pi); x >= 0
Gamma(x + 2) = x*(x + 1)*Gamma(x); x > 0
"""

FALSE = """
log(x) <= x^0.1; x > 1
log(x) <= x^0.367; x >= 1
x/x = 1
sqrt(x^2) = x
log(x*y) = log(x) + log(y); x*y > 0
log(1 - x) <= -x; x <= 1
log(1 + x) < x; x > -1
log(1 - x) >= -x - x^2; 0 <= x <= 0.69
1 - x >= exp(-2*x); 0 <= x <= 0.8
exp(x) <= 1 + x + x^2; x <= 1.8
exp(x) <= 1 + x + 0.718*x^2; 0 <= x <= 1
exp(x) >= 1 + x + x^2/2
(1 - x)^n <= 1 - n*x; 0 <= x <= 1; n >= 1
(1 - x)^n >= 1 - n*x; 0 <= x <= 1; n >= 0
(1 + 1/n)^n <= 2.718; n >= 1
(1 - 1/n)^n >= 1/e; n >= 2
2^n >= n + 1; n >= 0
2^n >= n^2; integer(n); n >= 1
2^n >= n^10; integer(n); n >= 58
sin(pi*r) >= 2.001*r; 0 <= r <= 1/2
sin(x) >= 0.999*x; 0 <= x <= 0.08
x <= a + b*sqrt(x) implies x <= a + b^2; a >= 0; b >= 0; x >= 0
sqrt(a) + sqrt(b) <= 1.414*sqrt(a + b); a >= 0; b >= 0
2*exp(-2*n*eps^2) <= delta; 0 < delta < 1; eps > 0; n >= log(1.99/delta)/(2*eps^2)
H*(1 - eps)^m <= delta; 0 < eps < 1; 0 < delta < 1; H >= 1; m >= 0.99*log(H/delta)/eps
log(1 - p + p*exp(h)) - p*h <= h^2/8.01; 0 < p < 1
p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2.01*(p - q)^2; 0 < p < 1; 0 < q < 1
-p*log(p) - (1 - p)*log(1 - p) <= 0.693; 0 < p < 1
x*log(x) >= -0.3678; x > 0
(1 + d)*log(1 + d) - d >= d^2/3; 0 <= d <= 2
(1 + u)*log(1 + u) - u >= u^2/(2 + 0.66*u); u >= 0
log(x) <= x/2.7183; x > 0
x >= a*log(x); a > 0; x >= a*log(a); x > 1
log(log(n)) <= 5; n >= 2
log2(1/eps) <= 1.44*log(1/eps); 0 < eps <= 1
log(exp(a) + exp(b)) <= max(a, b) + 0.693
ceil(log2(n + 1)) <= log2(n) + 1; n >= 1
floor(1/eps) >= 0.501/eps; 0 < eps <= 1
(exp(x) + exp(-x))/2 <= exp(x^2/2.001)
"""


def statements() -> list[tuple[bool, str, list[str]]]:
    """Whether each is true, the statement, and its conditions."""
    rows = []
    for truth, block in ((True, TRUE), (False, FALSE)):
        for line in block.strip().splitlines():
            statement, *given = line.split("; ")
            rows.append((truth, statement, given))
    return rows
