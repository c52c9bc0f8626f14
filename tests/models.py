"""Models as people write them."""

import torch
from torch import nn
from torch.nn import functional as F


class Tutorial(nn.Module):
    def __init__(self, ending=lambda x: x, outputs=3):
        super().__init__()
        self.hidden = nn.ModuleList([nn.Linear(4, 5), nn.Linear(5, 5)])
        self.out = nn.Linear(5, outputs)
        self.ending = ending

    def forward(self, x, unused=None):
        x = x.view(x.size(0), -1).float()
        x = F.leaky_relu(self.hidden[0](x), 0.2)
        x = F.dropout(self.hidden[1](x).tanh(), 0.5, self.training)
        return self.ending(self.out(x))


class ResidualMLP(nn.Module):
    def __init__(self, inputs=4, outputs=3, blocks=3):
        super().__init__()
        self.stem, self.head = nn.Linear(inputs, 8), nn.Linear(8, outputs)
        branches = (
            nn.Sequential(nn.LayerNorm(8), nn.Linear(8, 20), nn.GELU(), nn.Linear(20, 8)) for _ in range(blocks)
        )
        self.blocks = nn.ModuleList(branches)

    def forward(self, x):
        x = self.stem(x)
        for block in self.blocks:
            x = x + block(x)
        return self.head(x)


class CNN(nn.Module):
    def __init__(self, channels=1, outputs=3):
        super().__init__()
        self.conv1, self.norm, self.conv2 = nn.Conv2d(channels, 4, 3), nn.BatchNorm2d(4), nn.Conv2d(4, 6, 3)
        self.relu, self.dropout, self.out = nn.ReLU(inplace=True), nn.Dropout(), nn.Linear(6, outputs)
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x):
        self.calls += 1
        x = self.relu(self.conv2(self.relu(self.norm(self.conv1(x)))))
        return self.out(self.dropout(x.mean(dim=(2, 3))))


class Transformer(nn.Module):
    def __init__(self, batch_first=True):
        super().__init__()
        self.embedding, self.head, self.batch_first = nn.Embedding(30, 8), nn.Linear(8, 3), batch_first
        layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=batch_first)
        self.encoder = nn.TransformerEncoder(layer, 2, enable_nested_tensor=False)

    def forward(self, ids):
        x = self.encoder(self.embedding(ids if self.batch_first else ids.T))
        return {"logits": self.head(x.mean(dim=int(self.batch_first)))}


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding, self.lstm, self.head = nn.Embedding(30, 8), nn.LSTM(8, 6, batch_first=True), nn.Linear(6, 3)

    def forward(self, ids):
        _, (state, _) = self.lstm(self.embedding(ids))
        return self.head(state[-1]), state


def train(model, X, y, steps=60, after_step=lambda: None):
    optimiser = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(steps):
        optimiser.zero_grad()
        F.cross_entropy(model(X), y).backward()
        optimiser.step()
        after_step()
    return model
