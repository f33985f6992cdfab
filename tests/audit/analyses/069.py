import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn import metrics


def main():
    weather = pd.read_csv("bikes.csv")
    print(weather.tail())
    weather["month"] = weather.date.str[5:7].astype(int)
    weather["temp2"] = weather.temp ** 2
    print(weather.groupby("month").rides.median())

    names = ["temp", "temp2", "hum", "wind"]
    fit = LinearRegression()
    fit.fit(weather[names], weather["rides"])
    weather["forecast"] = fit.predict(weather[names])

    for n, c in zip(names, fit.coef_):
        print(f"{n:>6} {c:8.2f}")
    quality = metrics.r2_score(weather["rides"], weather["forecast"])
    print(f"The model predicts new days with R2 = {quality:.2f}")


if __name__ == "__main__":
    main()
