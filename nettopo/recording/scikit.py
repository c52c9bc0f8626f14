"""scikit-learn's MLPClassifier, alone or after scalers in a Pipeline, as a Network."""

from dataclasses import replace
from importlib import import_module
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
    trial = np.vstack([centre, centre + reach, rows])
    if hasattr(steps, "feature_names_in_"):
        trial = import_module("pandas").DataFrame(trial, columns=steps.feature_names_in_)
    try:
        scaled = np.asarray(steps.transform(trial), float)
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


def check_columns(model: Any, columns: tuple[str, ...]) -> None:
    fitted = tuple(getattr(model, "feature_names_in_", columns))
    if columns and columns != fitted:
        raise NettopoError(f"X's columns are not those that the model was fitted to; pass X[{list(fitted)}]")


def class_indices(model: Any, y: Array) -> Array:
    classes = classifier_in(model).classes_
    if not (known := np.isin(y, classes)).all():
        raise NettopoError(f"y has the label {y[~known][0].item()!r}, which the model was not fitted to; drop its rows")
    return np.searchsorted(classes, y)
