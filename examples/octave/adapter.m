% A Lyapunov solver in Octave:
%
%   stochcheck check --command "octave-cli --quiet examples/octave/adapter.m"
%
% All but the solver is from `stochcheck init --language octave var.lyapunov`.

1;

function setup()
end

% Solves S = A S A' + Q a column at a time in the Schur basis, then refines by the residual.
function S = var_lyapunov(A, Q)
  warning("off", "Octave:nearly-singular-matrix");
  n = rows(A);
  [scaling, A] = balance(A, "noperm");
  Q = scaling \ Q / scaling;
  [U, T] = schur(A, "complex");
  S = zeros(n);
  for pass = 1:3
    X = U' * (Q + A * S * A' - S) * U;
    for j = n:-1:1
      later = T * (X(:, j + 1:n) * T(j, j + 1:n)');
      X(:, j) = (eye(n) - T(j, j)' * T) \ (X(:, j) + later);
    end
    S += real(U * X * U');
  end
  S = scaling * S * scaling;
end

operations = {
  "var.lyapunov", @var_lyapunov
};
versions = struct("Octave", version());

% ---- The protocol. Nothing below needs editing. ----

function decline()
  error("stochcheck:decline", "outside its domain");
end

% jsondecode misreads the last digits, so each list of data is turned into a string for sscanf.
function request = protocol_parse(line)
  line = regexprep(line, '"(-?inf|nan)"', '$1');
  request = jsondecode(regexprep(line, '"data": *\[([^\]]*)\]', '"data":"$1"'));
end

% Octave stores arrays by columns and the protocol by rows, so both directions reverse the axes.
function x = protocol_decode(fields)
  x = sscanf(fields.data, "%f,")(:);
  if numel(fields.shape) > 1
    x = permute(reshape(x, fields.shape(end:-1:1)'), numel(fields.shape):-1:1);
  end
end

function text = protocol_encode(x, rank)
  if iscomplex(x) && all(abs(imag(x(:))) <= 1.5e-8 * max(abs(real(x(:)))))
    x = real(x);
  end
  if ischar(x) || !isreal(x)
    error("the result is not an array of real numbers");
  end
  x = double(full(x));
  shape = [size(x), ones(1, rank - ndims(x))];
  if rank == 0 && isscalar(x)
    shape = [];
  elseif rank == 1 && (isvector(x) || isempty(x))
    shape = numel(x);
  end
  data = permute(x, ndims(x):-1:1);
  text = ['{"shape":[', protocol_numbers(shape), '],"data":[', protocol_numbers(data), ']}'];
end

function text = protocol_numbers(x)
  text = "";
  if !isempty(x)
    text = sprintf("%.17g,", x)(1:end - 1);
  end
  if !all(isfinite(x(:)))
    text = lower(regexprep(regexprep(text, 'NA', 'NaN'), '(-?Inf|NaN)', '"$1"'));
  end
end

function text = protocol_value(request, operations)
  inputs = arrayfun(@protocol_decode, request.("arguments"), "UniformOutput", false);
  if strcmp(request.operation, "echo")
    result = [inputs(:); {inputs{end}(1, :)}];
  else
    call = operations{strcmp(operations(:, 1), request.operation), 2};
    fputs(stderr, evalc("result = call(inputs{:});"));
  end
  ranks = request.result.ranks;
  if !request.result.list
    text = protocol_encode(result, ranks);
  elseif iscell(result)
    part = @(i) protocol_encode(result{i}, ranks(min(i, end)));
    text = ["[", strjoin(arrayfun(part, 1:numel(result), "UniformOutput", false), ","), "]"];
  else
    error("the result must be a cell array");
  end
end

function text = protocol_answer(request, operations, versions)
  if isfield(request, "protocol")
    names = {operations(:, 1)};
    text = jsonencode(struct("protocol", 1, "operations", names, "versions", versions));
    return;
  end
  try
    outcome = ['"value":', protocol_value(request, operations)];
  catch trouble
    key = merge(strcmp(trouble.identifier, "stochcheck:decline"), '"decline":', '"error":');
    outcome = [key, jsonencode(trouble.message)];
  end
  text = sprintf('{"id":%d,%s}', request.id, outcome);
end

crash_dumps_octave_core(false);
fputs(stderr, evalc("setup();"));
% fgetl would wait for the first character of the next line.
while !isempty(line = fscanf(stdin, "%[^\n]", "C"))
  fread(stdin, 1);
  puts([protocol_answer(protocol_parse(line), operations, versions), "\n"]);
  fflush(stdout);
end
