// The arithmetic of one MDLSTM cell, for CPU vectors and GPU scalars alike.
// The includer defines HTR_CELL_FUNCTION, and sigmoid(T) and hyperbolic_tangent(T), in the enclosing namespace.
#pragma once

// In the order of the weights' column blocks.
template <class T>
struct Gates {
  T input, forget, lambda, output, candidate;
};

template <class T>
HTR_CELL_FUNCTION Gates<T> activate(const Gates<T>& a) {
  return {sigmoid(a.input), sigmoid(a.forget), sigmoid(a.lambda), sigmoid(a.output), hyperbolic_tangent(a.candidate)};
}

template <class T>
HTR_CELL_FUNCTION T cell_state(const Gates<T>& g, T c_side, T c_vert) {
  return g.input * g.candidate + g.forget * (c_side + g.lambda * (c_vert - c_side));
}

template <class T>
HTR_CELL_FUNCTION T cell_output(const Gates<T>& g, T c) {
  return g.output * hyperbolic_tangent(c);
}

template <class T>
struct CellGradient {
  Gates<T> sums;  // with respect to the gates before activation
  T c_side, c_vert;
};

// `grad_c` is what the two following cells pass back to this cell's state.
template <class T>
HTR_CELL_FUNCTION CellGradient<T> cell_gradient(const Gates<T>& g, T c, T c_side, T c_vert, T grad_h, T grad_c) {
  const T squashed = hyperbolic_tangent(c);
  grad_c += grad_h * g.output * (1.0f - squashed * squashed);
  const T kept = grad_c * g.forget;
  const T to_vert = kept * g.lambda;
  return {{grad_c * g.candidate * g.input * (1.0f - g.input),
           kept * (c_side + g.lambda * (c_vert - c_side)) * (1.0f - g.forget),
           to_vert * (c_vert - c_side) * (1.0f - g.lambda), grad_h * squashed * g.output * (1.0f - g.output),
           grad_c * g.input * (1.0f - g.candidate * g.candidate)},
          kept - to_vert,
          to_vert};
}
