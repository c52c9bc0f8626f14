"""scikit-learn's MLPClassifier, alone or after scalers in a Pipeline, as a Network."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.network.activations import IDENTITY, Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.network.scaling import after_scaling
from nettopo.recording.exact import Reading


def classifier_in(model: Any) -> Any:
    """None, unless the model is an MLPClassifier or a Pipeline that ends in one."""
    last = model.steps[-1][1] if hasattr(model, "named_steps") else model
    return last if any(kind.__name__ == "MLPClassifier" for kind in type(last).__mro__) else None


def scaling_of(steps: Any, rows: Array) -> tuple[Array, Array]:
    """The gain and the offset of each feature, as measured by running the steps."""
    centre, reach = rows.mean(axis=0), np.where(np.ptp(rows, axis=0) > 0, np.ptp(rows, axis=0), 1)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        try:
            scaled = np.asarray(steps.transform(np.vstack([centre, centre + reach, rows])), float)
        except ValueError:
            scaled = np.empty((0, 0))
    if scaled.shape[1] == rows.shape[1]:
        gain = (scaled[1] - scaled[0]) / reach
        if np.allclose(scaled[2:], scaled[0] + gain * (rows - centre), atol=1e-6):
            return gain, scaled[0] - gain * centre
    raise NettopoError("the Pipeline does more than scale each column of X; record its last step on the transformed X")


def read_scikit(model: Any, rows: Array) -> Reading:
    classifier = classifier_in(model)
    if not hasattr(classifier, "coefs_"):
        raise NettopoError("the MLPClassifier has no weights yet; call fit or partial_fit first")
    if classifier.out_activation_ == "logistic" and classifier.n_outputs_ > 1:
        raise NettopoError("the MLPClassifier was fitted to several labels a row; fit it to one label a row")
    if rows[0].size != model.n_features_in_:
        raise NettopoError(f"the model takes {model.n_features_in_} features, but X has {rows[0].size}")
    activation = Activation(classifier.activation.replace("logistic", "sigmoid"))
    weights = zip(classifier.coefs_, classifier.intercepts_, strict=True)
    *hidden, last = (Dense(weight.T.astype(float), bias.astype(float), activation) for weight, bias in weights)
    network = Network((*hidden, replace(last, activation=IDENTITY)))
    if classifier is not model and len(model) > 1:
        network = after_scaling(network, *scaling_of(model[:-1], rows.reshape(len(rows), -1).astype(float)))
    return Reading(network, gives_chances=True)


def class_indices(model: Any, y: Array) -> Array:
    classes = classifier_in(model).classes_
    if not (known := np.isin(y, classes)).all():
        raise NettopoError(f"y has the label {y[~known][0].item()!r}, which the model was not fitted to; drop its rows")
    return np.searchsorted(classes, y)
